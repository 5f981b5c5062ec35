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

# Prints a duellist's sheet as the sheet page includes it.
DUEL_SHEET = """
from types import SimpleNamespace as Stub
from django.template.loader import render_to_string
from campaigns.words import words
viewer = Stub(campaign=Stub(words=words("duel", "es")))
print(render_to_string("games/duel/sheet.html", {"viewer": viewer, "mechanics": Stub(skill=5)}))
"""


class Installation:
    """A virtual environment of its own, into which projects are built and installed."""

    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "venv/bin"
        self.environment = clean_environment(TIRADA_DATA_DIR=folder / "data", PYTHONPATH="")
        venv.create(folder / "venv", symlinks=True)
        (self.packages,) = folder.glob("venv/lib/*/site-packages")
        # Dependencies are borrowed, to need no network. An editable Tirada is not lent with them.
        (self.packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def run(self, *command):
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)

    def install(self, project):
        built = self.folder / "built" / project.name
        # With no --wheel it is built from the source archive, which is thereby checked too.
        self.run(sys.executable, "-m", "build", "--no-isolation", "--outdir", built, project)
        (wheel,) = built.glob("*.whl")
        pip = (sys.executable, "-m", "pip", "--python", self.bin / "python")
        self.run(*pip, "install", "--no-deps", "--no-index", "--ignore-installed", wheel)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    installed = Installation(tmp_path_factory.mktemp("wheel"))
    installed.install(ROOT)
    found = installed.run(installed.bin / "python", "-c", "import tirada; print(tirada.__file__)")
    assert str(installed.packages) in found
    return installed


def test_the_wheel_holds_each_games_words_and_sheet(installed):
    for game in ("deathwatch", "extincion"):
        names = [f"words/{name}.toml" for name in ("en", "es", "headings")]
        for name in (*names, f"templates/games/{game}/sheet.html"):
            assert (installed.packages / "rules" / game / name).is_file()


def test_a_game_installed_as_another_package_is_found_with_its_files(installed):
    installed.install(ROOT / "tests/third_game")
    run, tirada = installed.run, installed.bin / "tirada"
    report = run(tirada, "simulate", "--system", "duel", "--fights", "1", "--json")
    assert json.loads(report)["finished"] == 1
    (installed.folder / "roster.csv").write_text("Name,Esgrima,Vigour\nBravo,5,9\n")
    sheets = json.loads(run(tirada, "roster", "roster.csv", "--system", "duel"))
    assert sheets == [{"name": "Bravo", "skill": 5, "vigour": 9}]
    shell = (installed.bin / "python", "-m", "django", "shell", "--settings", "tirada.settings")
    assert '<p class="duellist">Pericia 5</p>' in run(*shell, "-c", DUEL_SHEET)


def test_an_installed_wheel_serves_the_demo_with_styles_and_spanish(installed):
    run = installed.run
    tirada, port = installed.bin / "tirada", free_port()
    report = run(tirada, "simulate", "--system", "deathwatch", "--fights", "1", "--json")
    assert json.loads(report)["finished"] == 1
    scenario = ROOT / "tests/rules/scenarios/extincion/rests.yaml"
    assert "café" in run(tirada, "resolve", scenario, "--language", "es")

    with subprocess.Popen(
        [tirada, "demo", "--port", str(port)], cwd=installed.folder, env=installed.environment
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
