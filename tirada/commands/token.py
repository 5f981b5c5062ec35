"""Print a new read-write API token for a user."""

from argparse import ArgumentParser, Namespace

from tirada import cli


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("username")


def run(args: Namespace) -> None:
    cli.start_django()
    from accounts import tokens
    from accounts.models import User

    user = User.objects.filter(username__iexact=args.username, is_active=True).first()
    if user is None:
        raise cli.CommandError(f"There is no user called {args.username!r}.")
    print(tokens.issue(user, "tirada token", writes=True))
