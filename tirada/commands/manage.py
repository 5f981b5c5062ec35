"""Run one of Django's own commands, such as migrate or createsuperuser."""

from argparse import REMAINDER, ArgumentParser, Namespace

from django.core.management import execute_from_command_line

from tirada import cli


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs=REMAINDER)


def run(args: Namespace) -> None:
    cli.start_django(migrate=False)
    execute_from_command_line(["tirada manage", *args.words])
