"""Run one of Django's own commands, such as migrate or createsuperuser."""

from argparse import REMAINDER, ArgumentParser, Namespace

from django.core.management import execute_from_command_line

from tirada import cli


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs=REMAINDER, help="the command and its arguments; try help")


def run(args: Namespace) -> None:
    # It is the one that a new site may run before anything has made its tables.
    cli.start_django(migrate=args.words[:1] == ["createsuperuser"])
    execute_from_command_line(["tirada manage", *args.words])
