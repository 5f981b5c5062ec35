"""Make a new campaign of a backup, and print its id."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tirada import cli


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--gm", required=True, metavar="USERNAME", help="who will run it")


def run(args: Namespace) -> None:
    cli.start_django()
    from campaigns.locking import Declined
    from tirada.backups.restoring import restore

    gm = cli.find_user(args.gm)
    try:
        with args.file.open("rb") as file:
            print(restore(file, gm).uid)
    except OSError as error:
        raise cli.CommandError(f"Cannot restore {args.file}: {error.strerror}.") from None
    except Declined as refusal:
        raise cli.CommandError(str(refusal)) from None
