import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from accounts import tokens
from benchmarks.players import fetch
from benchmarks.stack import Stack, eventually
from tests.cast import person
from tirada import cli, serving

SCENARIO = """\
format: 1
system: extincion
title: Un tropezón
characters:
  ana: {name: Begoña, player: true, sheet: {max_hp: 9}}
steps:
  - do: damage
    actor: ana
    with: {amount: 1d6, ignore_armour: true, leave: true}
    dice: [4]
    expect: {sheets: {ana: {hp: 5}}}
"""
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.fixture
def tirada(capsys):
    """Runs a command here, where a test with no `db` cannot touch a database."""

    def run(*words):
        try:
            status = cli.main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def resolve(tirada, tmp_path):
    def run(content, *options):
        path = tmp_path / "scenario.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tirada("resolve", path, *options)

    return run


def test_resolve_tells_what_happened_in_either_language(resolve):
    status, english, _ = resolve(SCENARIO)
    assert status == 0
    assert english.startswith("== Un tropezón\n1. damage ana\n")
    assert "Begoña" in english
    assert "[1d6: 4 = 4]" in english
    assert resolve(SCENARIO, "--language", "es")[1] not in ("", english)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_resolve_reads_a_file_saved_on_windows(resolve, encoding):
    assert resolve(SCENARIO.replace("\n", "\r\n").encode(encoding)) == resolve(SCENARIO)


def test_resolve_reads_what_was_copied_from_a_chat(resolve):
    copied = SCENARIO.replace(" ", "\N{NO-BREAK SPACE}")
    assert resolve(f"```yaml\n{copied}```\n") == resolve(SCENARIO)


@pytest.fixture
def resolve_apart(tmp_path):
    def run(content, stdout=subprocess.PIPE, **environment):
        (path := tmp_path / "scenario.yaml").write_text(content, encoding="utf-8")
        command = [sys.executable, "-m", "tirada", "resolve", path]
        env = os.environ | environment
        return subprocess.run(command, env=env, stdout=stdout, stderr=subprocess.PIPE)

    return run


@pytest.mark.standalone
def test_resolve_prints_accents_where_no_locale_is_set(resolve_apart):
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0"}
    assert "Begoña".encode() in resolve_apart(SCENARIO, **bare).stdout
    assert "añil".encode() in resolve_apart(SCENARIO.replace("extincion", "añil"), **bare).stderr


@pytest.mark.standalone
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_command_stops_quietly_when_nobody_reads_on(resolve_apart, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    done = resolve_apart(SCENARIO, stdout=writing, PYTHONUNBUFFERED=unbuffered)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_resolve_fails_when_an_expectation_does(resolve):
    status, told, _ = resolve(SCENARIO.replace("hp: 5", "hp: 6"))
    assert status == 1
    assert "FAILED" in told


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no scenario"),
        ("a: [", "line 1"),
        ("a:\n\tb: 1", "line 2"),
        ("[" * 5000, "cannot be read"),
        (b"\x89PNG\r\n\x1a\n\0", "cannot be read"),
        ("#" * (2**20 + 1), "at most 1 MB"),
        (BOMB, "aliases"),
        ("a: &a [*a]", "aliases"),
        (SCENARIO.replace("extincion", "chess"), "chess"),
        (SCENARIO.replace("steps:", "stpes:"), "stpes"),
    ],
    ids=range(10),
)
def test_resolve_names_what_is_wrong_with_a_file(resolve, content, cause):
    status, _, error = resolve(content)
    assert status == 1
    assert "scenario.yaml: " in error
    assert cause in error


def test_resolve_names_a_missing_file(tirada, tmp_path):
    status, _, error = tirada("resolve", tmp_path / "lost.yaml")
    assert (status, "lost.yaml: cannot be read" in error) == (1, True)


@pytest.mark.parametrize("system", ["deathwatch", "extincion"])
def test_simulate_repeats_itself_for_a_seed(tirada, system):
    def report(seed):
        _, out, _ = tirada("simulate", "--system", system, "--fights", 5, "--seed", seed, "--json")
        found = json.loads(out)
        assert found.pop("seconds") > 0
        return found

    first = report(1)
    assert set(first) == {"fights", "finished", "actions", "wins"}
    assert first["fights"] == first["finished"] == sum(first["wins"].values()) == 5
    assert first == report(1) != report(2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "COMMAND"),
        ("simulate --system chess", "deathwatch"),
        ("simulate --system extincion --fights -1", "whole number"),
        ("demo --posts many", "whole number"),
    ],
)
def test_a_bad_argument_is_named(tirada, words, cause):
    status, _, error = tirada(*words.split())
    assert (status, cause in error) == (2, True)


def test_token_prints_a_read_write_token_and_nothing_else(tirada, db):
    ana = person("ana")
    status, out, error = tirada("token", "Ana")
    token = tokens.find(out.removesuffix("\n"))
    assert (status, error, token.user, token.writes) == (0, "", ana, True)
    assert tirada("token", "nobody") == (1, "", "There is no user called 'nobody'.\n")


def test_serve_says_when_its_port_is_taken(tirada):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, error = tirada("serve", "--port", taken.getsockname()[1])
    assert (status, "Try --port" in error) == (1, True)


@pytest.mark.parametrize(("url", "warned"), [("", True), ("http://192.0.2.1:8000", False)])
def test_serving_to_other_devices_asks_for_the_sites_address(monkeypatch, capsys, url, warned):
    monkeypatch.setenv("TIRADA_URL", url)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: socket.socket())
    serving.listen("0.0.0.0", 8000).close()
    assert ("until TIRADA_URL is" in capsys.readouterr().err) == warned


@pytest.mark.standalone
def test_an_operators_account_can_be_made_before_the_site_has_ever_run():
    with Stack(embedded=True) as site:
        del site.environment["DATABASE_URL"]
        done = site.run("tirada manage createsuperuser --noinput --username=a --email=a@a.test")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.standalone
def test_serve_starts_from_nothing_runs_the_jobs_and_stops_when_told():
    with Stack(embedded=True) as site:
        del site.environment["DATABASE_URL"], site.environment["TIRADA_URL"]
        site.start("serve")
        eventually(lambda: "running" in fetch(site.ports["web"], "/healthz").text, "the jobs")
        data = Path(site.environment["TIRADA_DATA_DIR"])
        assert (data / "tirada.sqlite3").exists()
        assert (data / "secret-key").stat().st_mode & 0o077 == 0
        with pytest.raises(OSError):  # Another address of this machine's loopback range.
            socket.create_connection(("127.0.0.2", site.ports["web"]), timeout=2)
        site.processes["serve"].terminate()
        assert site.processes["serve"].wait(30) == 0
        assert site.logs() == f"--- serve\nTirada is at {site.url}/ (Ctrl+C stops it)\n"


@pytest.mark.standalone
@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"TIRADA_DATA_DIR": __file__}, "TIRADA_DATA_DIR"),
        ({"TIRADA_URL": "tirada.example"}, "TIRADA_URL"),
        ({"TIRADA_LIMIT_BACKUP_BYTES": "2GB"}, "TIRADA_LIMIT_BACKUP_BYTES cannot be '2GB'"),
        ({"TIRADA_LOG_LEVEL": "loud"}, "TIRADA_LOG_LEVEL cannot be 'loud'"),
        ({"DATABASE_URL": "tirada.db"}, "DATABASE_URL has to begin with postgres://"),
        ({"REDIS_URL": "localhost:6379"}, "REDIS_URL has to begin with redis://"),
        ({"DATABASE_URL": f"sqlite:///{__file__}/db"}, "database cannot be used"),
    ],
)
def test_a_bad_setting_is_named_without_a_traceback(setting, cause):
    with Stack(embedded=True) as site:
        done = site.run("tirada token ana", **setting)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
