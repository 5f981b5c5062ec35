"""Migrate, then serve the site with its scheduled jobs running."""

from argparse import ArgumentParser, Namespace

from tirada import cli, serving


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")


def run(args: Namespace) -> None:
    listener = serving.listen(args.host, args.port)
    cli.start_django()
    serving.serve(listener)
