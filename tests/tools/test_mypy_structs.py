"""Under mypy, a wrong change to a struct fails and a right one passes."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLUGIN = "tools/mypy_structs.py"
START = """\
from typing import Literal

import msgspec
from msgspec.structs import replace

from rules.commands import Act, Command
from rules.play import Fighter
from rules.state import S
from rules.values import Value

class Sheet(Value, frozen=True):
    wounds: int = 0
    prone: bool = False

    @property
    def down(self) -> bool:
        return not self.wounds

def rule(
    me: Fighter[Sheet],
    anyone: Fighter[S],
    act: Act,
    command: Command,
    name: str,
    good: Literal["wounds", "prone"],
    bad: Literal["wounds", "pronee"],
) -> None:
"""
CALLS = {
    "me.set(wounds=1, prone=True)": None,
    "me.set(wuonds=1)": "call-arg",
    "me.set(wounds='1')": "arg-type",
    "me.set(down=True)": "call-arg",
    "anyone.set(wounds=1)": "call-arg",
    "me.mark(turn='done', sheet=Sheet())": None,
    "me.mark(trun='done')": "call-arg",
    "me.mark(turn='finished')": "arg-type",
    "me.mark(sheet=act)": "arg-type",
    "anyone.mark(sheet=anyone.sheet)": None,
    "replace(act, leave=True, answers={}).action": None,
    "replace(act, laeve=True)": "call-arg",
    "replace(act, leave='yes')": "arg-type",
    "msgspec.structs.replace(act, laeve=True)": "call-arg",
    "replace(command, answers={})": None,
    "replace(command, leave=True)": "call-arg",
    "me.set(**{name: 1}, prone=True)": None,
    "me.set(**{name: 1}, porne=True)": "call-arg",
    "me.set(**{name: 1}, prone='yes')": "arg-type",
    "me.set(**{'wuonds': 1})": "call-arg",
    "me.set(**{good: True})": None,
    "me.set(**{bad: True})": "call-arg",
}


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """The code of mypy's error for each call that has one."""
    folder = tmp_path_factory.mktemp("mypy")
    (folder / "rule.py").write_text(START + "".join(f"    {call}\n" for call in CALLS))
    # Without Django's plugins, which take most of a run.
    settings = f"[mypy]\nstrict = true\nmypy_path = {ROOT}\nplugins = {ROOT / PLUGIN}\n"
    (folder / "mypy.ini").write_text(settings)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "rule.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout + done.stderr
    calls = dict(enumerate(CALLS, start=START.count("\n") + 1))
    found = re.findall(r"^rule\.py:(\d+): error: .*\[([\w-]+)\]$", done.stdout, re.MULTILINE)
    return {calls[int(line)]: code for line, code in found}


@pytest.mark.standalone
@pytest.mark.parametrize("call", CALLS)
def test_a_change_is_checked_against_the_structs_fields(errors, call):
    assert errors.get(call) == CALLS[call]


def test_the_project_is_checked_with_the_plugin():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert PLUGIN in project["tool"]["mypy"]["plugins"]
