"""A report's awards as they are called at a prize-giving: prize by prize, last place first."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from clinch.report import PlayerLine, PrizeLine, Report
from clinch.report.words import counted, listed, ordinal

MOST_NAMED = 12
"""More winners than this are counted, and not read out."""


class Winner(NamedTuple):
    line: PlayerLine
    cash: Decimal | None = None
    copy: int = 0
    """How many trophies of the same name they are called for before this one."""


@dataclass(frozen=True)
class Call:
    """One trophy, one award by score, or the cash of players who are level and have no trophy."""

    title: str
    prize: PrizeLine | None
    """The trophy or award by score, if it is one."""
    winners: tuple[Winner, ...]

    @property
    def trophy(self) -> str | None:
        return self.prize.trophy if self.prize else None

    @property
    def by_score(self) -> bool:
        return bool(self.prize and self.prize.by_score)

    @cached_property
    def key(self) -> str:
        """Changes with who gets what, so that a corrected award has yet to be called."""
        place = self.prize and (self.prize.list, self.prize.rank, self.trophy)
        given = sorted((each.line.id, f"{each.cash or 0:.2f}") for each in self.winners)
        return hashlib.sha256(repr((place, given)).encode()).hexdigest()[:12]

    def __str__(self) -> str:
        names = [each.line.name for each in self.winners]
        who = counted(len(names), "player") if len(names) > MOST_NAMED else listed(names)
        what = f"{self.trophy} ({self.title})" if self.by_score else self.title
        return f"{what}: {who}"


def calls(report: Report) -> list[Call]:
    """Of the awards that are certain. A player's cash is called with their best trophy."""
    lines = {line.id: line for line in report.players}
    # A place prize's label is its place alone. Those come before class prizes.
    best_first = sorted(report.prizes, key=lambda x: (bool(x.by_score), x.label != ordinal(x.rank)))
    cash = {line.id: line.certain_cash for line in report.players if line.certain_cash}
    turns: list[tuple[float, Call]] = []
    left = Counter((id_, prize.trophy) for prize in best_first for id_ in prize.winners)
    for turn, prize in enumerate(best_first):
        if prize.trophy and prize.winners:
            left.subtract((id_, prize.trophy) for id_ in prize.winners)
            winners = (
                Winner(
                    line, None if prize.by_score else cash.pop(id_, None), left[id_, prize.trophy]
                )
                for id_, line in lines.items()
                if id_ in prize.winners
            )
            turns.append((turn, Call(prize.label, prize, tuple(winners))))
    turns += _cash_alone(best_first, [lines[id_] for id_ in cash])
    return [call for _, call in sorted(turns, key=lambda each: each[0])][::-1]


def _cash_alone(
    best_first: list[PrizeLine], lines: list[PlayerLine]
) -> Iterator[tuple[float, Call]]:
    level: defaultdict[tuple[int, Decimal], list[PlayerLine]] = defaultdict(list)
    for line in lines:
        won = (n for n, x in enumerate(best_first) if x.kind == "cash" and line.id in x.winners)
        level[next(won, len(best_first)), line.score].append(line)
    for (turn, _), tied in level.items():
        title = " / ".join(dict.fromkeys(filter(None, (line.credited_to for line in tied))))
        winners = tuple(Winner(line, line.certain_cash) for line in tied)
        # They are called before those who beat them on tiebreak to a trophy.
        ahead = (
            n
            for n, x in enumerate(best_first)
            if x.trophy and not x.by_score and turn < len(best_first)
            if x.list == best_first[turn].list and set(x.winners) & set(best_first[turn].winners)
        )
        yield (
            max([turn, *ahead]) + 0.5,
            Call(f"Cash for {title}" if title else "Cash prize", None, winners),
        )


def all_certain(report: Report) -> bool:
    """Whether no game that is left can change an award, even by a double forfeit."""
    if report.state != "final_round":
        return report.state in ("awaiting_lock", "locked")
    return all(prize.status != "pending" for prize in report.prizes) and all(
        line.status != "pending"
        and (line.safe_cash, sorted(line.safe_trophies)) == (line.min_cash, sorted(line.trophies))
        for line in report.players
    )
