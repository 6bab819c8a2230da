"""Storing what an import proposes."""

from collections.abc import Mapping, Sequence

from clinch_service.imports.proposal import Proposal
from clinch_service.ledger.commands import check_unlocked
from clinch_service.ledger.fold import Ledger
from clinch_service.store.log import Store, Transaction
from clinch_service.store.optimistic import check_current


async def ledgers_of(store: Store, tournament: str) -> dict[str, Ledger]:
    return {each.id: each for each in await store.ledgers(await store.tournament(tournament))}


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
