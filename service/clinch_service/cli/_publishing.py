"""The options of `serve` that keep a published copy."""

import argparse
import os
from pathlib import Path

from clinch import InputError
from clinch_service.publishing.plan import Plan, checked_plan

_USER, _PASSWORD = "CLINCHBOARD_PUBLISH_USER", "CLINCHBOARD_PUBLISH_PASSWORD"
_PLACES = {"target": "--publish", "public_url": "--publish-url", "user": _USER}


def add_publishing_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("publishing", f"Signs in with {_USER} and {_PASSWORD}.")
    group.add_argument(
        "--publish",
        metavar="URL",
        help="keep a static copy of the public pages in a folder, or at sftp://, ftps:// or s3://",
    )
    group.add_argument(
        "--publish-url", metavar="URL", help="where a browser finds that copy; QR codes lead there"
    )
    group.add_argument(
        "--publish-host-key", metavar="SHA256:...", help="the SFTP server's fingerprint"
    )
    group.add_argument(
        "--publish-short-names", action="store_true", help="shorten children's names in the copy"
    )


def plan_of(arguments: argparse.Namespace) -> Plan | None:
    target = arguments.publish
    if not target:
        if arguments.publish_url or arguments.publish_host_key or arguments.publish_short_names:
            raise InputError("is needed by the other --publish options", "--publish")
        return None
    if arguments.workers > 1:
        raise InputError("needs one worker; publish from an instance of its own", "--publish")
    try:
        return checked_plan(
            target if "://" in target else str(Path(target).resolve()),
            user=os.environ.get(_USER),
            password=os.environ.get(_PASSWORD),
            host_key=arguments.publish_host_key,
            public_url=arguments.publish_url,
            short_names=arguments.publish_short_names,
        )
    except InputError as error:
        raise InputError(error.cause, _PLACES[error.place]) from None
