"""The sign-in links by which `start` opens the console, also of a service that is running."""

from clinch_service.access import grants
from clinch_service.access.address import Address
from clinch_service.desktop.data_folder import DataFolder, Links
from clinch_service.store.log import Store


class ConsoleLink:
    def __init__(self, data: DataFolder) -> None:
        self._data = data
        self._key = ""

    async def sweep(self, store: Store, address: Address) -> None:
        if not self._data.link.exists():
            await self.offer(store, address)

    async def offer(self, store: Store, address: Address) -> Links:
        async with store.writing("") as transaction:
            # The same while it is valid: a new one would end the link that is in the first window.
            if not await grants.find(transaction.connection, self._key):
                self._key = await grants.new_owner_link(transaction.connection)
            once = await grants.new_one_use_link(transaction.connection)
        self._data.offer_links(links := Links(address.sign_in(self._key), address.sign_in(once)))
        return links
