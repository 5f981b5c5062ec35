"""Print a new read-write API token for a user."""

from argparse import ArgumentParser, Namespace

from tirada import cli


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("username")


def run(args: Namespace) -> None:
    cli.start_django()
    from accounts import tokens

    print(tokens.issue(cli.find_user(args.username), "tirada token", writes=True))
