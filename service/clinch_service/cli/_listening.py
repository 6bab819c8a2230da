"""The options of the commands that serve, and the code that they print for the hall."""

import argparse
import os
import sys
from urllib.parse import urlsplit

from clinch_service.access.address import EVERY_INTERFACE, Address


def add_listening_options(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
    )
    where.add_argument(
        "--hall",
        dest="host",
        action="store_const",
        const=EVERY_INTERFACE[0],
        help="serve the hall's network too, and print a QR code for phones",
    )
    parser.add_argument(
        "--port", type=int, default=8000, help="0 takes any free port (default: %(default)s)"
    )
    parser.add_argument(
        "--public-url",
        type=_public_url,
        default=os.environ.get("CLINCHBOARD_PUBLIC_URL") or None,
        metavar="URL",
        help="the address for links and QR codes, if a proxy or a name stands in front",
    )


def print_hall_code(address: Address, host: str, copy_url: str | None = None) -> None:
    """Where phones can reach the service, a QR code that takes them to the newest tournament."""
    if not (address.reachable or copy_url):
        if host in EVERY_INTERFACE:
            print(
                "No phone can reach that address. Join the hall's network, and start again.",
                flush=True,
            )
        return
    import segno

    link = f"{copy_url}index.html" if copy_url else f"{address.url}/watch"
    print(f"Players and spectators: {link}")
    # The compact form needs block characters, and the other needs a terminal's colours.
    compact = sys.stdout.encoding.lower().startswith("utf")
    if compact or sys.stdout.isatty():
        segno.make_qr(link).terminal(compact=compact)
    sys.stdout.flush()


def _public_url(text: str) -> str:
    """As a browser would write it in an Origin header."""
    url = urlsplit(text.strip().lower().rstrip("/"))
    if url.scheme not in ("http", "https") or not url.hostname or url.username or any(url[2:]):
        raise argparse.ArgumentTypeError("should be like https://prizes.example.org, with no path")
    usual_port = {"http": 80, "https": 443}[url.scheme]
    return url.geturl().removesuffix(f":{usual_port}") if url.port else url.geturl()
