"""The `tirada` command. Each subcommand is a module of `tirada.commands`."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError

from tirada import commands


class CommandError(Exception):
    """Printed as it is, with exit status 1."""


def start_django(*, migrate: bool = True) -> None:
    """Commands import models only after this, so that those with no database start quickly."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tirada.settings")
    try:
        django.setup()
        if migrate:
            call_command("migrate", verbosity=0, interactive=False)
    except ImproperlyConfigured as error:
        raise CommandError(f"A setting is wrong: {error}") from None
    except DatabaseError as error:
        raise CommandError(f"The database cannot be used: {error}") from None


def count(text: str) -> int:
    """The type of an argument that says how many."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, zero or more")
    return int(text)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="tirada", description="Play-by-web campaigns.")
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"tirada.commands.{found.name}")
        command = choices.add_parser(found.name, help=module.__doc__, description=module.__doc__)
        module.arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A console may lack the letters of a name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(args.run(args) or 0)
    except CommandError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
