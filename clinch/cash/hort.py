"""The Hort system: half of one's own place, plus an even share of the other halves."""

from fractions import Fraction

from clinch.cash.purse import Group, Pool, Purse, Settlement, Used, after


def settle_hort(purse: Purse, used: Used, group: Group) -> Settlement:
    """Settle one score group, given in tiebreak order with one player to an entry.

    Restricted prizes are not shared. The best-placed player whose restricted prize is worth more
    than their Hort share takes it whole and leaves, and the rest are worked out again.
    """
    shares = [Fraction(0)] * len(group)
    pools: list[Pool] = []
    staying = [entry for entry, (_, count) in enumerate(group) if count]
    while staying:
        places = purse.left(used, purse.places)[: len(staying)]
        shared = Fraction(sum(item.amount for item in places), 2 * len(staying))
        for position, entry in enumerate(staying):
            own = places[position].amount if position < len(places) else 0
            shares[entry] = Fraction(own, 2) + shared
        for entry in staying:
            restricted = purse.left(used, group[entry][0] & ~purse.places)[:1]
            if restricted and restricted[0].amount > shares[entry]:
                pools.append(Pool((entry,), tuple(restricted), instead_of=shares[entry] or None))
                shares[entry] = Fraction(restricted[0].amount)
                used = after(used, restricted)
                staying.remove(entry)
                break
        else:
            if places:
                pools.append(Pool(tuple(staying), tuple(places), hort=len(staying) > 1))
            used = after(used, places)
            break
    return Settlement(tuple(shares), used, tuple(pools))
