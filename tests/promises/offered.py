"""Lists what Tirada offers to programs, one item a line, to compare with `offered.txt`.

That file only grows. `python -m tests.promises.offered` adds what is new, and removes nothing.
A line `X needs only: a, b` stays true while X requires nothing else; any other has to be found.
"""

import abc
import argparse
import ast
import enum
import importlib
import inspect
import os
import pkgutil
import re
import runpy
import typing
from pathlib import Path
from unittest import mock

import django
import msgspec
from django.urls import URLResolver, get_resolver

import rules
import tirada.commands
from rules import games

LIST = Path(__file__).with_name("offered.txt")
ROOT = Path(rules.__file__).parent.parent
APPS = ("accounts", "campaigns", "characters", "combat", "tirada")
NEEDS = " needs only:"
ENTRY_POINTS = (
    "campaigns.words.FOLDERS",
    "tirada.celery.app",
    "tirada.settings.INSTALLED_APPS",
    "tirada.wsgi.application",
)


def offered():
    """Everything that the code offers now."""
    parts = (library, entry_points, game_keys, routes, api, error_codes, commands, settings, tasks)
    return {line for part in parts for line in part()}


def listed(path=LIST):
    return set(path.read_text(encoding="utf-8").splitlines())


def broken(promised, found):
    """The promised lines that are no longer true."""
    required = dict(_requirement(line) for line in found if NEEDS in line)

    def needs_less(line):
        subject, allowed = _requirement(line)
        return subject in required and required[subject] <= allowed

    return sorted(line for line in promised - found if not (NEEDS in line and needs_less(line)))


def extend(path, found):
    """Add the new lines to the list at `path`, and return them."""
    old = listed(path)
    path.write_text("".join(f"{line}\n" for line in sorted(old | found)), encoding="utf-8")
    return sorted(found - old)


def _needs(subject, names):
    return f"{subject}{NEEDS} {', '.join(sorted(names)) or 'nothing'}"


def _requirement(line):
    subject, _, names = line.partition(NEEDS)
    return subject, set(names.strip().split(", ")) - {"nothing"}


def _built_in_games():
    return [game for game in games.registry().values() if game.__module__.startswith("rules.")]


# The library


def library():
    modules = [each.name for each in pkgutil.iter_modules(rules.__path__) if not each.ispkg]
    for name in ("dice", *modules, *(game.key for game in _built_in_games())):
        yield from of_module(getattr(rules, name))
    for game in _built_in_games():
        for key in getattr(rules, game.key).ACTIONS:
            yield f"library rules.{game.key}.ACTIONS has {key}"


def of_module(module):
    yield f"library {module.__name__}"
    for name in getattr(module, "__all__", None) or _defined_in(module):
        value, at = getattr(module, name), f"library {module.__name__}.{name}"
        yield at
        if inspect.isclass(value):
            yield from _of_class(at, value)
        elif inspect.isfunction(function := inspect.unwrap(value)):
            yield from _of_parameters(at, inspect.signature(function).parameters.values())
            result = function.__annotations__.get("return")
            inner = _is_struct(result) and result.__module__.count(".") > 1
            if inner and not hasattr(module, result.__name__):  # It has no public name.
                yield from (f"{at}().{member}" for member in _members(result))


def _defined_in(module):
    """The public names that a module defines, or passes on with `import name as name`."""
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.FunctionDef() | ast.ClassDef():
                names.append(node.name)
            case ast.ImportFrom():
                names += [alias.name for alias in node.names if alias.asname == alias.name]
            case ast.Assign() | ast.AnnAssign():
                names += [each.id for each in _assigned(node, ast.Name)]
    return [name for name in names if not name.startswith("_") and hasattr(module, name)]


def _assigned(tree, kind):
    return [n for n in ast.walk(tree) if isinstance(n, kind) and isinstance(n.ctx, ast.Store)]


def _is_struct(value):
    return inspect.isclass(value) and issubclass(value, msgspec.Struct)


def _has_init(cls):
    return inspect.isfunction(cls.__init__) and typing.Protocol not in cls.__bases__


def _members(cls):
    """Public methods, properties, fields, and the attributes that `__init__` sets."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.split(".")[0] == cls.__module__.split(".")[0]:
            names |= {*vars(base), *inspect.get_annotations(base)}
            names |= set(getattr(base, "__members__", ()))
            start = vars(base).get("__init__")
            if inspect.isfunction(start) and Path(start.__code__.co_filename).exists():
                names |= set(re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(start)))
    return {name for name in names if not name.startswith("_")}


def _of_class(at, cls):
    for name in _members(cls):
        yield f"{at}.{name}"
        if inspect.isfunction(method := getattr(cls, name, None)):
            parameters = inspect.signature(method).parameters.values()
            yield from _of_parameters(f"{at}.{name}", [p for p in parameters if p.name != "self"])
    if abc.ABC in cls.__mro__:
        yield _needs(f"{at}, to subclass,", cls.__abstractmethods__)
    for base in cls.__mro__[1:]:
        if issubclass(base, Exception):
            yield f"{at} is caught as {base.__name__}"
    if _is_struct(cls) and cls.__struct_config__.tag:
        yield f"{at} is tagged {cls.__struct_config__.tag}"
    # The signature of an enum or a protocol is Python's own, and varies with its version.
    if not issubclass(cls, enum.Enum) and (_is_struct(cls) or _has_init(cls)):
        parameters = inspect.signature(cls).parameters.values()
        if any(cls is game.sheet for game in _built_in_games()):
            # Nobody fills a sheet by position, so a new field may stand beside its kin.
            parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
        yield from _of_parameters(at, parameters)


def _of_parameters(at, parameters):
    required = []
    for place, each in enumerate(parameters, start=1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{at}({'*' if each.kind is each.VAR_POSITIONAL else '**'})"
            continue
        name = f"#{place}" if each.kind is each.POSITIONAL_ONLY else each.name
        yield f"{at}({name})"
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{at}({name}) is #{place}"
        if each.default is each.empty:
            required.append(name)
    yield _needs(f"{at}()", required)


def entry_points():
    for path in ENTRY_POINTS:
        module, _, name = path.rpartition(".")
        if hasattr(importlib.import_module(module), name):
            yield f"name {path}"


# The games' keys


def game_keys():
    from campaigns.words import words

    for game in _built_in_games():
        for action in game.actions.values():
            yield f"action {game.key} {action.key}"
            yield from of_fields(f"action {game.key} {action.key}", action.fields)
        yield from of_fields(f"options {game.key}", game.options)
        yield from of_fields(f"standing {game.key}", game.standing)
        everything = {option.key: True for option in game.options if option.kind == "bool"}
        for who, player in (("player", True), ("npc", False)):
            yield from of_fields(f"sheet {game.key} {who}", game.sheet_fields(player, everything))
        # Every event and refusal has a wording: tests/rules/test_words.py sees to that.
        texts = words(game.key, "en").texts
        for key in texts:
            kind, _, name = key.partition(".")
            singular = key.endswith("_one") and key.removesuffix("_one") in texts
            if kind in ("event", "refusal") and not singular:
                yield f"{kind} {game.key} {name}"


def of_fields(at, fields):
    yield _needs(at, [field.key for field in fields if field.required and field.default is None])
    for field in fields:
        yield f"{at}.{field.key} is {field.kind}"
        if field.fields:
            yield from of_fields(f"{at}.{field.key}", field.fields)


# HTTP


def routes(patterns=None, prefix="/"):
    """Every address, with its blanks unnamed. What is inside the admin is Django's to change."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"(?<!\?P)<[\w:]+>", "<>", str(each.pattern))
        if isinstance(each, URLResolver) and route != "/admin/":
            yield from routes(each.url_patterns, route)
        elif not str(each.pattern).startswith("^"):
            yield f"route {route}"


def api():
    from drf_spectacular.generators import SchemaGenerator

    return of_schema(SchemaGenerator().get_schema(request=None, public=True))


def of_schema(schema):
    components, seen = schema["components"]["schemas"], set()

    def shape(at, node, sent):
        """What a client may count on in one value, which it either has `sent` or is given."""
        if name := node.get("$ref", "").rpartition("/")[2]:
            yield f"{at} is {name}"
            if (name, sent) not in seen:
                seen.add((name, sent))
                yield from shape(f"schema {name}", components[name], sent)
        kinds = node.get("type", [])
        yield from (f"{at} is {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds))
        for value in node.get("enum", [node["const"]] if "const" in node else []):
            yield f"{at} may be {msgspec.json.encode(value).decode()}"
        for each in (*node.get("anyOf", ()), *node.get("oneOf", ()), *node.get("allOf", ())):
            yield from shape(at, each, sent)
        for each in (node.get("items"), node.get("additionalProperties")):
            if isinstance(each, dict):
                yield from shape(f"{at}[]", each, sent)
        for key, each in node.get("properties", {}).items():
            yield from list(shape(f"{at}.{key}", each, sent)) or [f"{at}.{key}"]
        if sent and "properties" in node:
            yield _needs(at, node.get("required", ()))
        elif not sent:
            yield from (f"{at}.{key} is always given" for key in node.get("required", ()))

    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            at = f"api {operation['operationId']}"
            yield f"{at} is {method.upper()} {path}"
            parameters, body = operation.get("parameters", ()), operation.get("requestBody", {})
            required = [each["name"] for each in parameters if each.get("required")]
            yield _needs(at, required + ["body"] * body.get("required", False))
            for each in parameters:
                yield from shape(f"{at} {each['in']} {each['name']}", each["schema"], True)
            for media, content in body.get("content", {}).items():
                yield from shape(f"{at} body {media}", content["schema"], True)
            for status, response in operation["responses"].items():
                yield from (f"{at} {status} header {name}" for name in response.get("headers", ()))
                for media, content in response.get("content", {}).items():
                    yield from shape(f"{at} {status} {media}", content["schema"], False)


def error_codes():
    for app in APPS:
        for path in (ROOT / app).rglob("*.py"):
            yield from codes_in(path.read_text(encoding="utf-8"))


def codes_in(source):
    """The API's `code`s, and its `reason`s, which are the codes of `Declined`."""
    for node in ast.walk(ast.parse(source)) if re.search("Declined|ApiError", source) else ():
        match node:
            case ast.Call(ast.Name("Declined"), [code, _, *_]):
                yield from (f"reason {text}" for text in _literals(code))
            case ast.Call(ast.Name("ApiError"), [_, code, *_]):
                yield from (f"error {text}" for text in _literals(code))


def _literals(node):
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


# Running it


def commands():
    for found in pkgutil.iter_modules(tirada.commands.__path__):
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"tirada.commands.{found.name}").arguments(parser)
        yield from of_parser(f"command {found.name}", parser)


def of_parser(at, parser):
    required, place = [], 0
    for action in parser._actions:
        place += not action.option_strings
        names = action.option_strings or [f"#{place}"]
        required += names[:1] * (action.required and action.nargs != argparse.REMAINDER)
        for name in names:
            yield f"{at} {name}{' VALUE' if action.option_strings and action.nargs != 0 else ''}"
            # A game that is installed beside these is not ours to promise.
            foreign = games.registry().keys() - {game.key for game in _built_in_games()}
            yield from (f"{at} {name} may be {v}" for v in action.choices or () if v not in foreign)
    yield _needs(at, required)


def settings():
    """The environment variables that the settings read."""
    environment = type(os.environ)
    read = environment.__getitem__
    with mock.patch.object(environment, "__getitem__", autospec=True, side_effect=read) as spy:
        runpy.run_path(str(ROOT / "tirada" / "settings.py"))
    names = {call.args[1] for call in spy.call_args_list}
    return [f"setting {name}" for name in names if re.fullmatch(r"TIRADA_\w+|\w+_URL", name)]


def tasks():
    from tirada.celery import app

    app.loader.import_default_modules()
    return [f"task {name}" for name in app.tasks if name.split(".")[0] in APPS]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    now = offered()
    for line in extend(LIST, now):
        print("added:", line)
    if lost := broken(listed(), now):
        raise SystemExit("\n".join(f"no longer true: {line}" for line in lost))
