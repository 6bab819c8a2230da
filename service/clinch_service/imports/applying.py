"""Storing what an import proposes."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress

from clinch import Section
from clinch_service.imports.proposal import Proposal
from clinch_service.imports.whole_event import EventNews, event_news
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
) -> tuple[list[Ledger], EventNews | None]:
    """Each proposal's section afterwards. `basis` holds the ledgers that they were made from."""
    if created := [each.created for each in proposals if each.created]:
        await _check_still_new(transaction, tournament, created, basis)
    async with transaction.as_one_change():
        ids = [(await _store(transaction, tournament, each, basis)).id for each in proposals]
        news = None
        if any(each.tournament for each in proposals):
            found = await transaction.tournament(tournament)
            news = event_news(found, proposals, ids, await _locked(transaction.ledger, found))
        if news and news.events:
            await transaction.record(tournament, news.events)
    return [await transaction.ledger(each) for each in ids], news


async def previewed_news(
    store: Store, tournament: str, proposals: Sequence[Proposal]
) -> EventNews | None:
    found = await store.tournament(tournament)
    ids = [each.into or f"new {index}" for index, each in enumerate(proposals)]
    return event_news(found, proposals, ids, await _locked(store.ledger, found))


async def _locked(
    ledger_of: Callable[[str], Awaitable[Ledger]], found: tournaments.Tournament
) -> set[str]:
    """The contests that cannot be changed, which a damaged one cannot either."""
    locked = set(found.contests)
    for contest in found.contests:
        with suppress(Refusal):
            if not (await ledger_of(contest)).locked:
                locked.remove(contest)
    return locked


async def _store(
    transaction: Transaction, tournament: str, proposal: Proposal, basis: Mapping[str, Ledger]
) -> Ledger:
    if proposal.into is None:
        return await transaction.new_section(tournament, proposal.events)
    ledger = await transaction.ledger(proposal.into)
    check_current(ledger, basis[ledger.id])
    if proposal.events:
        check_unlocked(ledger)
    return await transaction.append(ledger, proposal.events)


async def _check_still_new(
    transaction: Transaction, tournament: str, created: Sequence[Section], basis: Collection[str]
) -> None:
    """Another import may have made a section of the same players in the meantime."""
    names = {player.name for section in created for player in section.players}
    for section_id in (await transaction.tournament(tournament)).sections:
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
