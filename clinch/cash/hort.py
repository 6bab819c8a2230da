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
    places = purse.left(used, purse.places)
    restricted = purse.left(used, ~purse.places)
    while staying:
        places = places[: len(staying)]
        # In parts of this size every share is whole, and so quick to compare.
        parts = 2 * len(staying)
        total = sum(item.amount for item in places)
        by_staying = [item.amount * len(staying) + total for item in places]
        by_staying += [total] * (len(staying) - len(places))
        for entry, share in zip(staying, by_staying, strict=True):
            best = next((item for item in restricted if group[entry][0] >> item.list & 1), None)
            if best and best.amount * parts > share:
                pools.append(Pool((entry,), (best,), instead_of=Fraction(share, parts) or None))
                shares[entry] = Fraction(best.amount)
                restricted.remove(best)
                staying.remove(entry)
                break
        else:
            if places:
                pools.append(Pool(tuple(staying), tuple(places), hort=len(staying) > 1))
                for entry, share in zip(staying, by_staying, strict=True):
                    shares[entry] = Fraction(share, parts)
            break
    taken = (item for pool in pools for item in pool.items)
    return Settlement(tuple(shares), after(used, taken), tuple(pools))
