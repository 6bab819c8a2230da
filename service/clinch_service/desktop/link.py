"""The sign-in link by which a second `start` opens the running service's console."""

from clinch_service.access import grants
from clinch_service.access.address import Address
from clinch_service.desktop.data_folder import DataFolder
from clinch_service.store.log import Store


class ConsoleLink:
    def __init__(self, data: DataFolder) -> None:
        self._data = data
        self._key = ""

    async def sweep(self, store: Store, address: Address) -> None:
        if not self._data.link.exists():
            await self.offer(store, address)

    async def offer(self, store: Store, address: Address) -> str:
        """The same while it is valid: a new link would end one that a browser is about to open."""
        async with store.reading() as connection:
            valid = await grants.find(connection, self._key)
        if not valid:
            async with store.writing("") as transaction:
                self._key = await grants.new_owner_link(transaction.connection)
        self._data.offer_link(link := address.sign_in(self._key))
        return link
