"""A table's tiebreak columns: what its legend calls them, or else what their values show."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice, pairwise
from statistics import fmean
from typing import NamedTuple

from clinch import Section
from clinch.report.words import listed
from clinch.section.tiebreak_names import MOST_TIEBREAKS, OFFICIAL, us_chess_order
from clinch.standings.crosstable import Crosstable
from clinch.standings.fide import COMMON_CODES
from clinch.standings.tiebreaks import METHODS
from clinch_service.formats.languages import any_word_for
from clinch_service.formats.ranking import played_rounds, unknown_tiebreak, with_ranking
from clinch_service.formats.reading import Reading
from clinch_service.formats.tables.table import Table

_NAMES = {
    r"^(game.?)?points": "PTS",
    r"\b(?P<code>DE|WIN|WON|BPG|BWG|PS|REP|KS|AOB|FB|ARO|TPR|PTP|APRO|APPO)\b(?!,)": "",
    r"direct encounter|direkte begegnung|results of the players in the same": "DE",
    r"average of opp\w+.? buchholz": "AOB",
    r"fore.?buchholz": "FB",
    r"(sum of|of the) buchholz|buchholz.?sum|manual|recursive": None,
    r"buchholz|\bbh\b": "BH",
    r"sonneborn|\bs-?b\b": "SB",
    r"progressive|cumulative": "PS",
    r"koya": "KS",
    r"(wins|won|victories) with black": "BWG",
    r"games (played )?with black|most black": "BPG",
    r"number of (victories|wins)|most wins": "WIN",
    r"average rating|rating average": "ARO",
}
"""The first that is found in a legend's entry. None is for what only sounds like the next."""
_NUMBERED = re.compile(
    rf"\b(?!{any_word_for('round')}|round|board)"
    r"(?:tie.?break|tb|wtg|d[ée]p\.?|[^\W\d]{5,20}\.?)\s?([1-9])\s?:",
    re.I,
)
"""What begins an entry of chess-results' legend, in any language."""
_CUT = re.compile(r"\b(cut|median)\b\W{0,2}([12])?|\b(cut|median|c|m)([12])\b", re.I)
_VAGUE = re.compile(r"variabel|variable(?! \(20)|parameter", re.I)
"""Swiss-Manager's older names, which do not tell the cuts."""
_FIDE = [x + "/U0" * METHODS[x].by_rating for x in COMMON_CODES if not METHODS[x].of_a_tie]
"""Programs count an unrated opponent, where FIDE would drop the tiebreak."""
_US_CHESS = [
    name for name, method in METHODS.items() if not method.among_level and name != OFFICIAL
]
_TRIED = ((_FIDE, 2026), (_FIDE, 2024), (_US_CHESS, 2026))
_ENOUGH = 0.9
_FEWEST_ROUNDS = 3
"""Before that, too many tiebreaks have the same values."""
_MOST_COMPARED = 100


class _Column(NamedTuple):
    legend: str
    values: dict[int, Decimal]


class _Fit(NamedTuple):
    share: float
    """Of the values, those that are reproduced."""
    names: list[str]
    edition: int


def with_table_ranking(reading: Reading, table: Table, players: Sequence[int]) -> Reading:
    """`players` has the id of each row."""
    section = reading.section
    columns = _columns(table, players)
    ranks = _ranks(table, players, bool(columns))
    earlier = played_rounds(section)
    columns = [each for each in columns if not _gives_points(each, section, earlier)]
    ranks = _by_values(table, section, players, columns, ranks)
    if not (columns and section.games):
        return with_ranking(reading, ranks)
    fit = _best_fit(earlier, columns)
    if not all(column.legend for column in columns):
        reading = with_ranking(reading, ranks, proposed=fit.names, edition=fit.edition)
        if not reading.section.file_order.proposed:
            return reading
        note = (
            f"the tiebreak columns look like {listed([METHODS[x].title for x in fit.names])}, "
            f"which give {fit.share:.0%} of their values; the order {', '.join(fit.names)} "
            "can be chosen with the prizes"
        )
        return replace(reading, warnings=(*reading.warnings, note))

    named = []
    for index, column in enumerate(columns):
        code = _code(column.legend)
        if code in ("BH", "SB") and _VAGUE.search(column.legend):
            found = fit.names[index] if fit.share >= _ENOUGH else ""
            code = found if found.startswith(code) else None
        named.append(code or OFFICIAL)
        if code is None:
            unknown = () if _code(column.legend) else (unknown_tiebreak(column.legend),)
            reading = replace(reading, warnings=(*reading.warnings, *unknown))
            break
    legends = " ".join(column.legend for column in columns)
    edition = 2026 if "(2026)" in legends else 2024 if "(202" in legends else fit.edition
    return with_ranking(reading, ranks, named, fit.names if OFFICIAL in named else (), edition)


def first_tiebreak_is_points(table: Table) -> bool:
    return _code(_numbered(_legend(table)).get(1, "").strip()) == "PTS"


def _gives_points(column: _Column, *sections: Section) -> bool:
    """chess-results often has the score as TB1."""
    halves = {player: 2 * value for player, value in column.values.items()}
    return _code(column.legend) == "PTS" or any(halves == each.scores() for each in sections)


def _ranks(table: Table, players: Sequence[int], with_tiebreaks: bool) -> dict[int, int]:
    """A blank is level with the row above. 1, 2, 3 down a plain sheet only numbers its rows."""
    ranks, rank = {}, 0
    for player, row in zip(players, table.rows, strict=True):
        text = table.cell(row, "rank")
        if found := re.match(r"\D{0,2}([0-9]{1,4})", text):
            rank = int(found[1])
        if rank and (found or not text):
            ranks[player] = rank
    counted = list(ranks.values()) == list(range(1, len(players) + 1))
    by_a_program = with_tiebreaks or "start" in table.kinds or table.titles.by_a_program
    return {} if counted and not by_a_program else ranks


def _by_values(
    table: Table,
    section: Section,
    players: Sequence[int],
    columns: Sequence[_Column],
    ranks: dict[int, int],
) -> dict[int, int]:
    """Rows that are sorted by their tiebreaks are ranked, even where they are only numbered, or
    where all on one score share a place."""
    if not (columns and table.numbering):
        return ranks
    scores = section.scores()
    keys = [(scores[p], *(each.values.get(p, 0) for each in columns)) for p in players]
    parted = any(above[0] == below[0] and above != below for above, below in pairwise(keys))
    if not parted or keys != sorted(keys, reverse=True):
        return ranks
    if "rank" not in table.kinds:
        return {player: place for place, player in enumerate(players, 1)}
    first: dict[object, int] = {}
    return {
        player: first.setdefault((ranks[player], key), place)
        for place, (player, key) in enumerate(zip(players, keys, strict=True), 1)
        if player in ranks
    }


def _legend(table: Table) -> str:
    return "\n".join(line.text[:2000] for line in table.below[:40])


def _numbered(legend: str) -> dict[int, str]:
    parts = _NUMBERED.split(legend)
    return {int(n): entry for n, entry in zip(parts[1::2], parts[2::2], strict=True)}


def _columns(table: Table, players: Sequence[int]) -> list[_Column]:
    """A legend has entries such as "Tie Break2: Koya" or "BH : Buchholz", perhaps on one line."""
    text, headings = _legend(table), table.header.cells
    numbered = _numbered(text)
    text = re.sub(r" (\S{1,12})(?= :)", lambda x: f"\n{x[1]}" if x[1] in headings else x[0], text)
    headed = dict(re.findall(r"(?m)^\W*([\w/ -]{1,12}?) ?[:=](.+)", text))
    indexes = [
        index
        for index, kind in enumerate(table.kinds)
        if kind == "tiebreak" or (kind == "other" and _code(headed.get(headings[index], "")))
    ]
    columns = []
    for number, index in enumerate(indexes[: MOST_TIEBREAKS + 1], 1):
        legend = numbered.get(number) or headed.get(headings[index], "")
        figures = (x.replace(",", ".").replace("½", ".5") for x in table.values(index))
        values = {
            player: Decimal(figure)
            for player, figure in zip(players, figures, strict=True)
            if re.fullmatch(r"[0-9]{1,5}|[0-9]{0,5}\.[0-9]{1,6}", figure)
        }
        columns.append(_Column(legend.strip().partition("\n")[0][:200], values))
    return columns


def _code(legend: str) -> str | None:
    for pattern, name in _NAMES.items():
        if found := re.search(pattern, legend, 0 if name == "" else re.I):
            name = found["code"] if name == "" else name
            if cut := _CUT.search(legend):
                variant = f"{(cut[1] or cut[3])[0].upper()}{cut[2] or cut[4] or 1}"
                cuts = {"BH": "CM", "FB": "CM", "ARO": "CM", "SB": "C", "PS": "C"}.get(
                    name or "", ""
                )
                name = f"{name}/{variant}" if variant[0] in cuts else None
            forfeits = "forfeited games count" in legend.lower()
            return f"{name}/P" if name and forfeits and name[:2] in ("DE", "BH", "SB") else name
    return None


def _best_fit(section: Section, columns: Sequence[_Column]) -> _Fit:
    """One body's tiebreaks for every column, or none."""
    table, fits = Crosstable(section), [_Fit(0, [], 2026)]
    if table.rounds < _FEWEST_ROUNDS or not (table.is_whole and all(x.values for x in columns)):
        return fits[0]
    direct = [_is_direct(table, column, columns[:n]) for n, column in enumerate(columns)]
    for names, table.fide_edition in _TRIED[: 2 if columns[0].legend else None]:
        found, shares = [], []
        for column, is_direct in zip(columns, direct, strict=True):
            left = ((_share(table, x, column.values), x) for x in names if x not in found)
            share, name = max(left, key=lambda each: each[0], default=(0, ""))
            if is_direct:
                name = "DE" if names is _FIDE else "head_to_head"
            else:
                shares.append(share)
            found.append(name)
        if shares and all(shares):
            chosen = [name.removesuffix("/U0") if table.all_rated else name for name in found]
            fits.append(_Fit(sum(shares) / len(shares), chosen, table.fide_edition))
    usual = list(us_chess_order(section.system)[: len(columns)])
    return max(fits, key=lambda fit: (fit.share, fit.names == usual))


def _share(table: Crosstable, name: str, values: Mapping[int, Decimal]) -> float:
    """Of the values, those that a tiebreak gives; 0 if too few. Older rules differ from today's
    on unplayed rounds, so it is enough to give those that no such round touches."""

    def played_all(player: int) -> bool:
        return len(table.rows[player].games) == table.most_games

    method, given, untouched = METHODS[name], [], []
    for player, value in islice(values.items(), _MOST_COMPARED):
        ours = method.shown(method.value(table, player, lambda _: False))
        given.append(abs(ours - value) <= Decimal("0.05"))
        if played_all(player) and all(played_all(each) for each, _ in table.rows[player].games):
            untouched.append(given[-1])
    enough = fmean(given) >= _ENOUGH or (len(untouched) >= 5 and fmean(untouched) >= _ENOUGH)
    return fmean(given) * enough


def _is_direct(table: Crosstable, column: _Column, earlier: Sequence[_Column]) -> bool:
    """Programs print direct encounter as points or as places, but only for players who are level
    so far and have met."""
    ties: defaultdict[object, set[int]] = defaultdict(set)
    for player, row in table.rows.items():
        ties[row.score, *(each.values.get(player) for each in earlier)].add(player)
    met = (
        any(opponent in tie for player in tie for opponent, _ in table.rows[player].pairings)
        for tie in ties.values()
        if any(column.values.get(player) for player in tie)
    )
    return all(met)
