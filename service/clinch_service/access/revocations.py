"""The keys that open sockets came in with, so that a revoked one's sockets can be closed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from clinch_service.access import grants
from clinch_service.refusals import Refusal
from clinch_service.store.log import Store

_OnRevoked = Callable[[Refusal], None]


class Revocations:
    """Asks the database, which knows of a revocation on any instance, or from the command line."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._present: dict[_OnRevoked, str] = {}

    @contextmanager
    def present(self, key: str, on_revoked: _OnRevoked) -> Iterator[None]:
        self._present[on_revoked] = key
        try:
            yield
        finally:
            del self._present[on_revoked]

    async def check(self, key: str) -> None:
        if await self._revoked({key}):
            raise _refusal()

    async def check_all(self) -> None:
        if self._present:
            revoked = await self._revoked(set(self._present.values()))
            for on_revoked, key in self._present.items():
                if key in revoked:
                    on_revoked(_refusal())

    async def _revoked(self, keys: set[str]) -> set[str]:
        async with self._store.reading() as connection:
            return keys - await grants.in_force(connection, keys)


def _refusal() -> Refusal:
    return Refusal("sign_in", "This key has been revoked.")
