"""What programs were offered is still offered, and whatever is new is on the list."""

import argparse
import copy
import importlib.util
import sys

import pytest

from rules.fields import Field
from tests.promises import offered


@pytest.fixture(scope="module")
def found():
    return offered.offered()


def test_everything_listed_is_still_offered(found):
    lost = offered.broken(offered.listed(), found)
    assert lost == [], "Programs rely on these. Put them back: the list only grows."


def test_everything_offered_is_listed(found):
    new = sorted(found - offered.listed())
    assert new == [], "Make these private, or promise them: python -m tests.promises.offered"


def test_extending_the_list_removes_nothing(tmp_path):
    path = tmp_path / "offered.txt"
    path.write_text("route /gone/\nroute /kept/\n")
    assert offered.extend(path, {"route /kept/", "route /added/"}) == ["route /added/"]
    assert path.read_text() == "route /added/\nroute /gone/\nroute /kept/\n"


def breaks(before, after):
    return offered.broken(set(before), set(after))


MODULE = """
from abc import ABC, abstractmethod
from rules.values import Value

LIMIT = 3

def roll(formula, source, purpose="free"): ...

class Die(Value, frozen=True):
    sides: int
    dropped: bool = False

class Cup(ABC):
    def __init__(self):
        self.faces = []

    def shake(self): ...
"""


@pytest.fixture
def library(tmp_path, monkeypatch):
    def lines(source):
        path = tmp_path / f"version{len(list(tmp_path.iterdir()))}.py"
        path.write_text(source)
        spec = importlib.util.spec_from_file_location("toy", path)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "toy", module)
        spec.loader.exec_module(module)
        return set(offered.of_module(module))

    return lines


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("LIMIT", "MOST", "toy.LIMIT"),
        ("formula, source", "text, source", "toy.roll(formula)"),
        ("formula, source", "source, formula", "toy.roll(formula) is #1"),
        ('purpose="free"', "purpose", "toy.roll() needs only: formula, source"),
        ('purpose="free"', 'purpose="free", *, who', "toy.roll() needs only: formula, source"),
        ("dropped", "kept", "toy.Die.dropped"),
        ("sides: int", "sides: int\n    face: int = 1", "toy.Die(dropped) is #2"),
        ("self.faces", "self.dice", "toy.Cup.faces"),
        ("def shake", "def stir", "toy.Cup.shake"),
        (
            "def shake",
            "@abstractmethod\n    def shake",
            "toy.Cup, to subclass, needs only: nothing",
        ),
    ],
)
def test_a_break_in_the_library_is_found(library, old, new, lost):
    assert f"library {lost}" in breaks(library(MODULE), library(MODULE.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('purpose="free"', 'purpose="free", subject=""'),
        ("source,", "source=None,"),
        ("bool = False", "bool = False\n    usage: bool = False"),
    ],
)
def test_the_library_may_grow(library, old, new):
    before, after = library(MODULE), library(MODULE.replace(old, new))
    assert after - before
    assert breaks(before, after) == []


def _json(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


SCHEMA = {
    "paths": {
        "/posts/": {
            "post": {
                "operationId": "add",
                "parameters": [{"in": "query", "name": "as", "schema": {"type": "string"}}],
                "requestBody": _json("New"),
                "responses": {"201": _json("Post")},
            }
        }
    },
    "components": {
        "schemas": {
            "New": {"properties": {"to": {"enum": ["all", "gm"]}}, "required": []},
            "Post": {"properties": {"id": {"type": "string"}}, "required": ["id"]},
        }
    },
}


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (lambda op, new, post: op["parameters"].clear(), "api add query as is string"),
        (
            lambda op, new, post: op["parameters"][0].update(required=True),
            "api add needs only: nothing",
        ),
        (lambda op, new, post: new["required"].append("to"), "schema New needs only: nothing"),
        (lambda op, new, post: new["properties"]["to"]["enum"].pop(), 'schema New.to may be "gm"'),
        (lambda op, new, post: post["required"].clear(), "schema Post.id is always given"),
        (
            lambda op, new, post: post["properties"]["id"].update(type="integer"),
            "schema Post.id is string",
        ),
    ],
)
def test_a_break_in_the_api_is_found(change, lost):
    schema = copy.deepcopy(SCHEMA)
    change(schema["paths"]["/posts/"]["post"], *schema["components"]["schemas"].values())
    assert breaks(offered.of_schema(SCHEMA), offered.of_schema(schema)) == [lost]


def test_a_renamed_or_newly_required_flag_is_found():
    def flags(name, **how):
        parser = argparse.ArgumentParser(add_help=False)
        parser.add_argument(name, **how)
        return offered.of_parser("serve", parser)

    assert breaks(flags("--port"), flags("--on")) == ["serve --port VALUE"]
    assert breaks(flags("--port"), flags("--port", required=True)) == ["serve needs only: nothing"]


def test_a_renamed_or_newly_required_field_is_found():
    def fields(key, **how):
        return offered.of_fields("move", [Field(key, "place", **how)])

    assert breaks(fields("to"), fields("goal")) == ["move.to is place"]
    assert breaks(fields("to"), fields("to", required=True)) == ["move needs only: nothing"]


def test_codes_are_read_from_the_source():
    source = 'Declined("full" if n else "closed", text); ApiError(400, "invalid", text)'
    assert set(offered.codes_in(source)) == {"reason full", "reason closed", "error invalid"}
