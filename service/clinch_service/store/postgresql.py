"""What is particular to PostgreSQL: connecting, waking other processes, and advisory locks."""

from typing import Any

import asyncpg
from sqlalchemy import URL, Text, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

CHANNEL = "clinchboard"
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("sender", type_=Text)))

# Advisory locks. Every serving process shares the second, and a restore needs it alone.
MIGRATING = 0x436C696E636801
SERVING = 0x436C696E636802

# A process that has frozen or lost its network must not hold a section against the others for long.
_SESSION = """
    SET idle_in_transaction_session_timeout = '30s';
    SET lock_timeout = '10s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off';
"""


async def connect(url: URL) -> Any:
    """The driver is given the address whole, and reads its options, such as sslmode."""
    connection = await asyncpg.connect(
        url.set(drivername="postgresql").render_as_string(hide_password=False),
        timeout=5,
        command_timeout=20,
        server_settings={"application_name": "clinchboard"},
    )
    await connection.execute(_SESSION)
    return connection


async def notify(connection: AsyncConnection, sender: str) -> None:
    """The listeners hear it when the transaction commits."""
    await connection.execute(_NOTIFY, {"sender": sender})
