"""Versions only rise within an epoch. Whatever puts an earlier state back starts a new one."""

import secrets

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from clinch_service.store.tables import service


def new() -> str:
    return secrets.token_hex(6)


async def read(connection: AsyncConnection) -> str:
    return str((await connection.execute(select(service.c.epoch))).scalar_one())


async def end(connection: AsyncConnection, epoch: str) -> None:
    """Of several processes that find this epoch to be over, only the first starts a new one."""
    await connection.execute(update(service).where(service.c.epoch == epoch).values(epoch=new()))
