"""The pooling rules read word for word, on players and not kinds, with no care for speed."""

from fractions import Fraction
from itertools import combinations


def fits(prizes, players):
    if not prizes:
        return True
    (_, admitted), *rest = prizes
    return any(fits(rest, players - {player}) for player in players & admitted)


def pool(prizes, players):
    kept = []
    for prize in prizes:
        if len(kept) < len(players) and fits([*kept, prize], players):
            kept.append(prize)
    return kept


def worth(prizes):
    return sum(amount for (amount, *_), _ in prizes)


def share(prizes, players):
    total = worth(pool(prizes, players))
    caps = {p: max(key[0] for key, admitted in prizes if p in admitted) for p in players}
    shares = {}
    for player in sorted(players, key=caps.get):
        even = Fraction(total - sum(shares.values()), len(players) - len(shares))
        shares[player] = min(even, caps[player])
    return shares


def leavers(prizes, players, shares):
    """The parts that qualify with the highest average and then the largest size."""
    found = []
    for size in range(1, len(players)):
        for part in map(frozenset, combinations(players, size)):
            own = [prize for prize in prizes if prize[1] & part and prize[1] & players <= part]
            if all(any(player in admitted for _, admitted in own) for player in part):
                total = worth(pool(own, part))
                if total > sum(shares[player] for player in part):
                    found.append(((Fraction(total, size), size), part, own))
    best = max((rank for rank, *_ in found), default=None)
    return [(part, own) for rank, part, own in found if rank == best]


def settle(prizes, players):
    """Every settlement that the rules allow, as (shares, prizes taken). Nearly always just one."""
    players = frozenset(p for p in players if any(p in admitted for _, admitted in prizes))
    if not players:
        yield {}, []
        return
    shares = share(prizes, players)
    parts = leavers(prizes, players, shares)
    if not parts:
        yield shares, pool(prizes, players)
    for part, own in parts:
        for apart, taken in settle(own, part):
            for rest, more in settle([p for p in prizes if p not in taken], players - part):
                yield apart | rest, taken + more


def literal_awards(section):
    """The exact cash of a finished section that has only pooled lists and no limits."""
    present = [player for player in section.players if section.may_win(player)]
    prizes = [
        (
            (Fraction(amount), each.precedence, index, rank),
            frozenset(player.id for player in present if each.admits(player)),
        )
        for index, each in enumerate(section.prizes)
        for rank, amount in enumerate(each.cash)
    ]
    prizes.sort(key=lambda prize: (-prize[0][0], *prize[0][1:]))
    scores = section.scores()
    ways = [({}, prizes)]
    for score in sorted(set(scores.values()), reverse=True):
        tied = {player.id for player in present if scores[player.id] == score}
        ways = [
            (paid | shares, [prize for prize in left if prize not in taken])
            for paid, left in ways
            for shares, taken in settle(left, tied)
        ]
    return [paid for paid, _ in ways]
