"""Prints a campaign's rolls as they are made, voided and revealed. It needs only Python.

    TIRADA_TOKEN=... python follow_rolls.py https://tirada.example CAMPAIGN_ID

A public campaign needs no token. With --bookmark, a later run goes on where this one stopped.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen


def describe(roll):
    who = roll["character_name"] or roll["player"]
    line = f"{who}: {roll['label'] or roll['purpose_name']} {roll['faces']} = {roll['total']}"
    if roll["success"] is not None:
        line += ", success" if roll["success"] else ", failure"
    return f"VOID {line}" if roll["voided"] else line


def fetch(url, etag):
    """The page and its ETag, or no page if nothing has changed."""
    headers = {"If-None-Match": etag} if etag else {}
    if token := os.environ.get("TIRADA_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    while True:
        try:
            with urlopen(Request(url, headers=headers), timeout=30) as response:
                return json.load(response), response.headers["ETag"]
        except HTTPError as error:
            if error.code == 304:
                return None, etag
            if error.code != 429 and error.code < 500:
                ours = error.headers.get_content_type() == "application/json"
                sys.exit(json.load(error)["detail"] if ours else f"{url}: {error}")
            time.sleep(int(error.headers.get("Retry-After", 10)))
        except (URLError, TimeoutError) as error:
            print(f"Trying again in 10 s: {error}", file=sys.stderr)
            time.sleep(10)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("site", help="its address, with no path: https://tirada.example")
    parser.add_argument("campaign", help="the id in its address: /c/ID/")
    parser.add_argument("--bookmark", type=Path, help="a file to keep the cursor in")
    parser.add_argument("--every", type=float, default=10, help="seconds between polls")
    parser.add_argument("--once", action="store_true", help="stop once caught up")
    args = parser.parse_args()
    if not args.site.startswith(("http://", "https://")):
        parser.error("the site's address begins with https:// or http://")

    url, etag = f"{args.site.rstrip('/')}/api/v1/campaigns/{args.campaign}/rolls/", None
    if args.bookmark and args.bookmark.exists():
        url = args.bookmark.read_text()
    while True:
        page, etag = fetch(url, etag)
        if page:
            for roll in page["results"]:
                print(describe(roll), flush=True)
            url = page["poll"]
            if args.bookmark:
                args.bookmark.write_text(url)
        if not (page and page["next"]):
            if args.once:
                return
            time.sleep(args.every)


if __name__ == "__main__":
    main()
