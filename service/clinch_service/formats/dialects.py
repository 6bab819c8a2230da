"""How each program writes its tables. The next one is an entry here and a sample in the tests."""

# ruff: noqa: RUF001 (other alphabets are meant)

from collections.abc import Mapping
from dataclasses import dataclass, field

from clinch_service.formats.crosstable import Cell

_Facts = Mapping[str, str]
"""Values, by the kind of column that would hold them."""


@dataclass(frozen=True)
class Page:
    """What a program's web pages put into a cell beside its text."""

    sign: str
    """A pattern that only such a page has."""
    unread: str
    """XPath for what is no part of its table or its titles."""
    parts: Mapping[str, str] = field(default_factory=dict)
    """By an element's class, the kind of column that its text belongs in."""
    prefixes: Mapping[str, str] = field(default_factory=dict)
    """By an element's class, what that stands for in front of its text."""
    facts: Mapping[str, _Facts] = field(default_factory=dict)
    """By an element's class, what that says of the player."""
    marks: Mapping[str, _Facts] = field(default_factory=dict)
    """Likewise by a pattern in the text, which is taken out."""
    titled: bool = False
    """Whether the page's title is the event's name."""


@dataclass(frozen=True)
class Dialect:
    cells: tuple[str, ...] = ()
    """Patterns for a player's round, with the groups `mark`, `opponent` and `colour`.

    They see it in lower case, with no spaces, and with = for a half.
    """
    marks: Mapping[str, Cell] = field(default_factory=dict)
    """What each `mark` means."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """By the kind of column, a pattern for its heading's words in lower case."""
    page: Page | None = None


TITLE = "W?[GIFC]M"
WHITE_LETTERS = "wvhaб"
BLACK_LETTERS = "snpzcčmч"
"""b is left out: it is Black beside w, and White (blancas, białe, beyaz) beside any of these."""

_WIN, _DRAW, _LOSS, _RUNNING = Cell(2), Cell(1), Cell(0), Cell(None)
_WALKOVER, _DEFAULT = Cell(2, forfeit=True, whole_round=True), Cell(0, forfeit=True)
_FULL_BYE, _HALF_BYE = Cell(2, whole_round=True), Cell(1, whole_round=True)
_LETTERS = {"w": _WIN, "d": _DRAW, "l": _LOSS}
_POINTS = {"2": Cell(4), "1=": Cell(3), "1": _WIN, "=": _DRAW, "0": _LOSS}
_SIGNS = {"+": _WIN, "=": _DRAW, "-": _LOSS}
_OPPONENT = r"(?P<opponent>0{0,4}[1-9]\d{0,4})"
_COLOUR = rf"(?P<colour>[b{WHITE_LETTERS}{BLACK_LETTERS}])"
_THEN_COLOUR = r"-*(?:\(?(?P<colour>[wb-])\)?)?"

VEGA = Dialect(
    # +W12 and =BYE as text. A page has the points above the opponent: 1/w12, 0/f9, =/fbye.
    cells=(
        rf"(?P<mark>[+=-])(?P<colour>[wb]){_OPPONENT}",
        rf"(?P<mark>[10=]?)/(?P<colour>[wb]){_OPPONENT}",
        rf"(?P<mark>\+f|[10]/f){_OPPONENT}",
        r"(?P<mark>=(?:/f)?pab)",
        r"(?P<mark>[10=])/f(?:bye|[fhz]pb|pab|\d*)",
        r"(?P<mark>[+=-])(?:[fhz]pb|pab)",
    ),
    marks={
        **dict.fromkeys(["=pab", "=/fpab"], Cell(1, allocated=True)),
        **_SIGNS,
        **_POINTS,
        "": _RUNNING,
        "+f": _WALKOVER,
        "1/f": _WALKOVER,
        "0/f": _DEFAULT,
    },
    headings={
        "rating": "frtg",
        "total": "scr",
        "region": "nat",
        "club": "origin",
        "sex": "g",
        "tiebreak": r"bh [cm] ?\d|buc ?[\dtm]|s b",
    },
    page=Page(
        sign=r"""vegachess\.com|playercard\.(html|php)|class=["']?(idn|idwhite|sort-num|cw)\b""",
        unread="//nav | //footer | //*[@id='hero']//h5",
        parts={
            **dict.fromkeys(["idn", "idwhite", "idblack", "sort-num"], "start"),
            **dict.fromkeys(["title", "notitle", "title-box"], "title"),
            "rating": "rating",
            "fed": "region",
        },
        prefixes={"cw": "/w", "cb": "/b", "cf": "/f"},
        facts={"female": {"sex": "f"}},
        marks={r" ?\(W\)$": {"withdrawn": "yes"}, rf"^{TITLE} (?=\w)": {}},
        titled=True,
    ),
)

US_PROGRAMS = Dialect(
    # SwissSys, WinTD and US Chess: W8 (b), L--14, D2W, H---, -B-, X0, and A2 while it runs.
    cells=(
        rf"-?(?P<mark>[wdlxf])-*(?P<opponent>\d{{0,5}}){_THEN_COLOUR}",
        rf"-?(?P<mark>[a~?$#%]|[wdl]{{2}}|xx|ff)-*{_OPPONENT}{_THEN_COLOUR}",
        rf"-?(?P<mark>[bhun])-*0{{0,5}}{_THEN_COLOUR}",
        # A forfeited draw is half a point each for no game, just as two half-point byes are.
        rf"-?(?P<mark>z)-*\d{{0,5}}{_THEN_COLOUR}",
    ),
    marks={
        **_LETTERS,
        **dict.fromkeys("a~?", _RUNNING),
        **dict.fromkeys("un", _LOSS),
        **dict.fromkeys("hz", _HALF_BYE),
        **{"b": _FULL_BYE, "x": _WALKOVER, "f": _DEFAULT},
        # Of two games, SwissSys's W is a win and a loss, and its D a draw and a loss.
        **{"$": Cell(4), "#": Cell(3), "%": Cell(2, first=1)},
        **{"xx": Cell(4, forfeit=True), "ff": _DEFAULT},
        **{
            one + other: Cell(first + second, first=first)
            for first, one in enumerate("ldw")
            for second, other in enumerate("ldw")
        },
    },
)

SWISS_MANAGER = Dialect(
    # Also chess-results and Swiss-Chess: 12w1, 5b½, 9b+, 4s/0, 8/+, and 13b while it runs.
    cells=(
        rf"{_OPPONENT}{_COLOUR}/?(?P<mark>1=|[210=+-]?)",
        rf"{_OPPONENT}/(?P<mark>[+-])",
    ),
    marks={**_POINTS, "+": _WALKOVER, "-": _DEFAULT, "": _RUNNING},
)

SWISS_PERFECT = Dialect(
    # 4:W, 0:D for a bye, 9:+ for a forfeit.
    cells=(
        rf"{_OPPONENT}:(?P<mark>[wdl+-]?)",
        r"0?:(?P<mark>[wdl+=-])",
        r"\d+:(?P<mark>=)",
    ),
    marks={**_LETTERS, "+": _WALKOVER, "-": _DEFAULT, "=": _HALF_BYE, "": _RUNNING},
    headings={
        "other_rating": "loc",
        "member_id": "(intl|loc) id",
        "region": "feder",
        "tiebreak": "(m )?buch|progr|berg",
    },
)

PAPI = Dialect(
    # + 4B, = 2N, > 9B for a forfeit, EXE for a bye.
    cells=(
        rf"(?P<mark>[+=<>-]){_OPPONENT}(?P<colour>[bn])",
        rf"(?P<mark>[<>]){_OPPONENT}?",
        r"(?P<mark>exe)(?:mpt)?",
    ),
    marks={**_SIGNS, ">": _WALKOVER, "<": _DEFAULT, "exe": _FULL_BYE},
    # Each name hides a table of that player's games.
    page=Page(sign="papi_joueur_box", unread="//*[@class='papi_joueur_box']/div"),
)

ANY_PROGRAM = Dialect(
    # A round with no opponent: -1, -½, 0, bye.
    cells=(r"-?(?P<mark>1=|[210=])(?:[.,]0+)?", r"(?P<mark>[+=-]?bye|\+|[10]f)"),
    marks={
        **_POINTS,
        **dict.fromkeys(["bye", "+bye", "+"], _FULL_BYE),
        **{"=bye": _HALF_BYE, "-bye": _LOSS, "1f": _WALKOVER, "0f": _DEFAULT},
    },
)

DIALECTS = (VEGA, US_PROGRAMS, SWISS_MANAGER, SWISS_PERFECT, PAPI, ANY_PROGRAM)
"""Where two could read a cell, the first does."""
