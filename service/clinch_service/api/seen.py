"""The section as the person who is changing it saw it."""

from clinch_service.ledger.fold import Ledger
from clinch_service.store.log import Store


async def as_seen(store: Store, section: str, version: int | None) -> Ledger | None:
    """None where the request does not say, and so takes the section as it finds it."""
    return None if version is None else await store.earlier(await store.ledger(section), version)
