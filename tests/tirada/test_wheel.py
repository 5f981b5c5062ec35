"""The package works away from the checkout."""

import json
import re
import site
import subprocess
import sys
import venv

import pytest

from benchmarks.players import fetch
from benchmarks.stack import ROOT, clean_environment, eventually, free_port

pytestmark = pytest.mark.standalone


def test_an_installed_wheel_serves_the_demo_with_styles_and_spanish(tmp_path):
    environment = clean_environment(TIRADA_DATA_DIR=tmp_path / "data", PYTHONPATH="")

    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    # With no --wheel it is built from the source archive, which is thereby checked too.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,), home = tmp_path.glob("*.whl"), tmp_path / "venv"
    venv.create(home, symlinks=True)
    install = ("install", "--no-deps", "--no-index", wheel)
    run(sys.executable, "-m", "pip", "--python", home / "bin/python", *install)
    # The dependencies are borrowed, to need no network. An editable Tirada is not lent with them.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    assert str(packages) in run(home / "bin/python", "-c", "import tirada; print(tirada.__file__)")

    tirada, port = home / "bin/tirada", free_port()
    report = run(tirada, "simulate", "--system", "deathwatch", "--fights", "1", "--json")
    assert json.loads(report)["finished"] == 1
    scenario = ROOT / "tests/rules/scenarios/extincion/rests.yaml"
    assert "café" in run(tirada, "resolve", scenario, "--language", "es")

    with subprocess.Popen(
        [tirada, "demo", "--port", str(port)], cwd=tmp_path, env=environment
    ) as demo:
        try:
            eventually(lambda: fetch(port, "/healthz").status == 200, "the demo")
            page = fetch(port, "/", Accept_Language="es").text
            assert "Tirada es software libre" in page
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
            assert any(asset.endswith(".css") for asset in assets)
            assert {fetch(port, asset).status for asset in assets} == {200}
        finally:
            demo.kill()
