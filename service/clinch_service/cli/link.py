"""`clinchboard link`"""

import argparse
import asyncio
from typing import Any

from clinch_service.access.address import Address
from clinch_service.cli._database import add_database_option
from clinch_service.cli._listening import add_listening_options


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "link",
        help="print a new sign-in link, which replaces the last",
        description="Give it the same --db and address as `serve`, which can keep running.",
    )
    add_database_option(parser)
    add_listening_options(parser)
    parser.add_argument(
        "--sign-out",
        action="store_true",
        help="also sign out every browser that came in by an earlier link",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from clinch_service.access import grants
    from clinch_service.store.opening import open_store

    async def new_key() -> str:
        async with open_store(arguments.db) as store, store.writing("") as transaction:
            if arguments.sign_out:
                await grants.revoke_owners(transaction.connection)
            return await grants.new_owner_link(transaction.connection)

    address = Address.of(arguments.host, arguments.port, arguments.public_url)
    print(address.sign_in(asyncio.run(new_key())))
