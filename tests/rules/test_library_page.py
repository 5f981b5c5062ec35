"""The examples of docs/library.md give what the page says, with no Django settings."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_example_runs(tmp_path):
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    # doctest would take a closing fence for more of the expected output.
    examples = tmp_path / "library.txt"
    examples.write_text(re.sub(r"(?m)^```.*$", "", page), encoding="utf-8")
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "doctest", str(examples)],
        cwd=ROOT,
        env=env,
        capture_output=True,
        encoding="utf-8",
    )
    assert "\n>>> " in page
    assert done.returncode == 0, done.stdout + done.stderr
