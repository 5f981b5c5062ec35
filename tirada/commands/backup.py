"""Write one campaign, whole, to a zip file."""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tirada import cli


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("campaign_id", help="as in the campaign's address: /c/ID/")
    parser.add_argument("file", type=Path)


def run(args: Namespace) -> None:
    cli.start_django()
    from campaigns.locking import Declined
    from campaigns.models import Campaign
    from tirada.backups.packing import pack

    campaign = Campaign.objects.filter(uid=args.campaign_id).first()
    if campaign is None:
        raise cli.CommandError(f"There is no campaign with the id {args.campaign_id!r}.")
    if args.file.exists() and not args.file.is_file():
        raise cli.CommandError(f"Cannot write {args.file}: it is not a file.")
    try:
        # Moved into place whole, so that a failure leaves yesterday's backup as it was.
        with tempfile.TemporaryDirectory(dir=args.file.parent) as folder:
            draft = Path(folder) / "backup.zip"
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                pack(campaign, file)
            os.replace(draft, args.file)
    except OSError as error:
        raise cli.CommandError(f"Cannot write {args.file}: {error.strerror}.") from None
    except Declined as refusal:
        raise cli.CommandError(str(refusal)) from None
