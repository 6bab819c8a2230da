"""What the lines above a table say: the section's name, its round, and how many are planned."""

import re
from dataclasses import dataclass

from clinch.section.values import LONGEST_NAME
from clinch_service.formats.languages import any_word_for

_WORD_FOR_ROUND, _TABLE = any_word_for("round"), any_word_for("tables")
_NTH_ABROAD = rf"{_WORD_FOR_ROUND}\W{{0,3}}(\d{{1,2}})\b|(\d\d?)[.ºª°e] ?{_WORD_FOR_ROUND}\b"
_AFTER_ABROAD = (
    rf"\b{any_word_for('after')}(?: [^\W\d]{{1,3}}){{0,2}} "
    rf"(?:{_NTH_ABROAD}|(\d\d?) {_WORD_FOR_ROUND}\b)"
)
_AT_ROUND = r"^(?:standings|cross ?table|ranking) at round (\d{1,3})\b"
_PROGRAMS = re.compile(
    r"SwissSys|Cross Table, Page|Pairing Sheet, Page|chess-results|Grille am[ée]r"
    r"|Classement apr[eè]s la ronde",
    re.I,
)
_NOT_A_NAME = re.compile(
    r"\$|https?:| : |^(sep=|note:|last update|from the tournament|tie ?break|annotation|#)"
    r"|^(starting rank|(final )?rank(ing)?|pairings/results)\b|^sheet ?\d*$"
    rf"|{_AT_ROUND}|^pairing of round|^(?:{_NTH_ABROAD})|^cross ?table$|^wall chart$"
    r"|\d\d/\d\d/\d{4}(, | - )\d\d/\d\d/\d{4}$"
    r"|^([a-z]{3,9}\.? \d\d?(-\d\d?)?,? \d{4}|\d{1,4}[./-]\d\d?[./-]\d{2,4})$",
    re.I,
)
_PAGE = re.compile(r"\bPage \d+( of \d+)?|\(continued\)", re.I)
_NOT_PART_OF_IT = re.compile(
    rf"SwissSys [\w ]{{1,20}}[.:]|(Cross Table|Pairing Sheet|Wall Chart),|{_PAGE.pattern}"
    rf"|\b{_TABLE}\b(?=.*(?:{_NTH_ABROAD}|{_AFTER_ABROAD})).*|^{_TABLE}$"
    r"|\b(pairings for |after )?(round|rd\.?) ?\d+\b.*|^(final )?(standings|pairings)\b",
    re.I,
)
_OWN_REPORT = re.compile(r"(.+): (standings|prizes|pending prizes)(?:, round \d+(?: of \d+)?)?")
_OWN_NOTICE = re.compile(r"PARTIAL RESULTS - |WHAT IF - |\d+ games? still to finish")
_ROUND = re.compile(
    r"(?<!after )\b(?:round|rd|rnd|runde)\b\W{0,3}(\d{1,3})\b|\b(\d{1,2})(?:st|nd|rd|th) round\b"
    rf"|\b(?:{_NTH_ABROAD})",
    re.I,
)
_AFTER = re.compile(
    rf"\bafter (?:(?:round|rd)\.? ?(\d{{1,3}})|(\d{{1,3}}) rounds?)\b|{_AT_ROUND}|{_AFTER_ABROAD}",
    re.I,
)
# Vega and chess-results have other words for the table that follows the last round.
_INTERIM = re.compile(
    rf"(standings at|rank(ing crosstable)? after) round \d+$|{any_word_for('interim')}\b", re.I
)
_SWISS = re.compile(r"\b(schweizer|swiss)[ -]system\b", re.I)
_TEAMS = re.compile(r"(?<!and )(?<!& )(?<!/)\bteam (standings|rank(ing)?s?)\b", re.I)
_BEFORE = re.compile(r"\b(before|going into) (the )?(last |final )?(round|rd)\b", re.I)
_DOUBLE = re.compile(
    r"\bdouble[- ](rounds?\b(?![- ]?robin)|swiss|ss\b|games?\b)|\b(two|2) games? (a|per|each) round"
    r"|\b\d\d?-?(dss|ss ?x ?2)\b",
    re.I,
)
_PLANNED = re.compile(
    r"number of rounds\W{0,4}(\d{1,3})\b|\b(?:round|rd)\.? ?\d{1,2}(?:/| of )(\d{1,2})\b(?!/)"
    r"|\bround (\d{1,2}) \(last round\)"
    rf"|\b{any_word_for('final')}\b.{{0,20}}{_AFTER_ABROAD}"
    r"|final rank[a-z ]{0,20} after (\d{1,3}) rounds"
    r"|(?<!after )\b(\d{1,2})(?:-?d?ss|-round| double rounds| rounds| round swiss)\b(?! ?\d)",
    re.I,
)


def is_round_title(text: str) -> bool:
    return text[-1:].isdigit() and bool(_ROUND.fullmatch(text))


@dataclass(frozen=True)
class Titles:
    lines: list[str]
    headings: list[str]
    """Those of the lines that their source marks as such."""

    @property
    def name(self) -> str | None:
        """The nearest heading, or failing that the nearest line, that can be a name."""
        if own := self._own_report:
            return own[1][:LONGEST_NAME]
        for line in reversed(self.lines + self.headings):
            text = re.sub(r"\([^()$]*\$[^()]*\)", "", line)
            if re.search("(Cross Table|Wall Chart), Page", text):
                # WinTD's title is "event -- section".
                text = text.rpartition(" -- ")[2]
            name = " ".join(_NOT_PART_OF_IT.sub("", text).split()).strip(" -–:,.")
            if name and len(name) <= LONGEST_NAME and not _NOT_A_NAME.search(text):
                return name
        return None

    @property
    def by_a_program(self) -> bool:
        """Whether the name is where a known program puts it, and not just any line of text."""
        return bool(self.headings or any(map(_PROGRAMS.search, self.lines)) or self._own_report)

    @property
    def _own_report(self) -> re.Match[str] | None:
        return next(filter(None, map(_OWN_REPORT.fullmatch, reversed(self.lines))), None)

    @property
    def is_extract(self) -> bool:
        """Whether it is one of Clinchboard's reports that leave out players or open games."""
        partial = any(map(_OWN_NOTICE.match, self.lines))
        own = self._own_report
        return partial or (own is not None and own[2] != "standings")

    @property
    def round(self) -> int | None:
        # A page's menu lists every round in one long line.
        return _last(_ROUND, [text for text in self.lines if len(_ROUND.findall(text)) == 1])

    @property
    def after_round(self) -> int | None:
        return _last(_AFTER, self.lines)

    @property
    def interim(self) -> bool:
        return any(map(_INTERIM.match, self.lines))

    @property
    def of_a_swiss(self) -> bool:
        return any(map(_SWISS.search, self.lines[-1:]))

    @property
    def of_teams(self) -> bool:
        nearest = (text for text in self.lines[-1:] if len(text) < 200)
        return "team" in self.event_type or any(map(_TEAMS.search, nearest))

    @property
    def before_a_round(self) -> bool:
        return any(_BEFORE.search(text) and len(text) < 60 for text in self.lines)

    @property
    def planned_rounds(self) -> int | None:
        return _last(_PLANNED, self.lines)

    @property
    def double(self) -> bool:
        """Whether they say that a round has two games."""
        return any(map(_DOUBLE.search, self.lines))

    @property
    def event_type(self) -> str:
        return " ".join(t.lower() for t in self.lines if t.lower().startswith("tournament type"))

    def continues(self, earlier: "Titles") -> bool:
        return self.name in (None, earlier.name) and self.round in (None, earlier.round)

    def adds_to(self, earlier: "Titles") -> bool:
        """Whether any line says more than the earlier ones do, page numbers aside."""
        ours, theirs = (
            {_PAGE.sub("", text).strip(" -,") for text in each.lines} for each in (self, earlier)
        )
        return bool(ours - theirs - {""})


def _last(pattern: re.Pattern[str], texts: list[str]) -> int | None:
    found = [match for text in texts for match in pattern.finditer(text)]
    numbers = (each for each in found[-1].groups("") if each.isdecimal()) if found else ()
    return int(next(iter(numbers), 0)) or None
