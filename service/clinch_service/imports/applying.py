"""Storing what an import proposes."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from clinch import Section
from clinch_service.imports.proposal import Proposal
from clinch_service.ledger.commands import check_unlocked
from clinch_service.ledger.fold import Ledger
from clinch_service.refusals import Refusal
from clinch_service.store import headings, tournaments
from clinch_service.store.log import Store, Transaction
from clinch_service.store.optimistic import check_current


async def ledgers_of(store: Store, tournament: str) -> dict[str, Ledger]:
    return {each.id: each for each in await store.ledgers(await store.tournament(tournament))}


async def headings_of(store: Store, tournament: str) -> dict[str, str]:
    async with store.reading() as connection:
        return await headings.known(connection, tournament)


async def apply(
    transaction: Transaction,
    tournament: str,
    proposals: Sequence[Proposal],
    basis: Mapping[str, Ledger],
) -> list[Ledger]:
    """Each proposal's section afterwards. `basis` holds the ledgers that they were made from."""
    # Always in one order, so that two imports cannot each hold what the other waits for.
    held = {
        section: await transaction.ledger(section)
        for section in sorted(each.into for each in proposals if each.into)
    }
    if created := [each.created for each in proposals if each.created]:
        await _check_still_new(transaction, tournament, created, basis)
    after = []
    for proposal in proposals:
        if proposal.into is None:
            after.append(await transaction.new_section(tournament, proposal.events))
            continue
        ledger = held[proposal.into]
        check_current(ledger, basis[ledger.id])
        if proposal.events:
            check_unlocked(ledger)
        after.append(await transaction.append(ledger, proposal.events))
    return after


async def _check_still_new(
    transaction: Transaction, tournament: str, created: Sequence[Section], basis: Collection[str]
) -> None:
    """Another import may have made a section of the same players in the meantime."""
    await transaction.revise(tournament)
    names = {player.name for section in created for player in section.players}
    for section_id in (await tournaments.read(transaction.connection, tournament)).sections:
        if section_id in basis:
            continue
        # A section that cannot be read is missing from the basis too, and is no rival.
        with suppress(Refusal):
            ledger = await transaction.ledger(section_id)
            if not names.isdisjoint(ledger.names.values()):
                check_current(ledger, basis=Ledger(section_id, tournament))


async def made_already(
    store: Store, proposals: Sequence[Proposal], ledgers: Mapping[str, Ledger]
) -> dict[int, str]:
    """By a proposal's place, the section that began just as its new one would, name and all."""
    free = {key: each for key, each in ledgers.items() if all(p.into != key for p in proposals)}
    found = {}
    for place, new in enumerate(proposal.created for proposal in proposals):
        for ledger in (each for each in free.values() if new and each.section.name == new.name):
            first = (await store.earlier(ledger, 1)).section
            if new and first.model_copy(update={"rounds": new.rounds}) == new:
                found[place] = free.pop(ledger.id).id
                break
    return found
