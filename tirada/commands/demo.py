"""Create the demo (once), print its logins, and serve it on loopback."""

from argparse import ArgumentParser, Namespace

from tirada import cli, serving


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument(
        "--posts", type=cli.count, default=0, help="pad each first scene to this many"
    )
    parser.add_argument("--no-serve", action="store_true", help="only make it")


def run(args: Namespace) -> None:
    listener = None if args.no_serve else serving.listen("127.0.0.1", args.port)
    cli.start_django()
    from tirada import demo

    print("Demo logins (username, password):")
    for username, password in demo.ensure(args.posts).items():
        print(f"  {username:<9} {password}", flush=True)
    if listener:
        serving.serve(listener)
