"""The `tirada` command. Each subcommand is a module of `tirada.commands`."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

import django
from django.core.management import call_command

from tirada import commands


class CommandError(Exception):
    """Printed as it is, with exit status 1."""


def start_django(*, migrate: bool = True) -> None:
    """Commands import models only after this, so that those with no database start quickly."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tirada.settings")
    django.setup()
    if migrate:
        call_command("migrate", verbosity=0, interactive=False)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="tirada", description="Play-by-web campaigns.")
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"tirada.commands.{found.name}")
        command = choices.add_parser(found.name, help=module.__doc__, description=module.__doc__)
        module.arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args) or 0)
    except CommandError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
