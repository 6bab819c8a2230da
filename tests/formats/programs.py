"""A section, written as each pairing program would write it."""

import itertools
import json
import re
from collections import namedtuple

from tests.formats.containers import aligned, dbf, delimited, page

Turn = namedtuple("Turn", "halves opponent colour played board")


def turns(section):
    blank = [None] * section.latest_round
    found = {player.id: [*blank] for player in section.players}
    for game in section.games:
        halves = game.result.halves if game.result else (None, None)
        played = game.result is None or game.result.played
        found[game.white][game.round - 1] = Turn(halves[0], game.black, "w", played, game.board)
        found[game.black][game.round - 1] = Turn(halves[1], game.white, "b", played, game.board)
    for bye in section.byes:
        found[bye.player][bye.round - 1] = Turn(int(bye.points * 2), 0, "", False, 0)
    return found


def _lines(section, *, ranked):
    """Number, player, score and rounds. A ranking numbers its rows afresh."""
    scores, rounds = section.scores(), turns(section)
    order = sorted(section.players, key=lambda p: -scores[p.id]) if ranked else section.players
    number = {0: 0} | {p.id: n if ranked else p.id for n, p in enumerate(order, 1)}
    for p in order:
        played = [turn._replace(opponent=number[turn.opponent]) for turn in rounds[p.id]]
        yield number[p.id], p, scores[p.id] / 2, played


def _mark(turn, played, forfeited, bye, running):
    if turn.halves is None:
        return running
    return (bye if not turn.opponent else played if turn.played else forfeited)[turn.halves]


def _rounds(section, heading):
    return [heading.format(n + 1) for n in range(section.latest_round)]


def _rows_with(section, header, cell, *, ranked=True):
    """Number, name, rating, score, and each round as `cell` writes it."""
    lines = _lines(section, ranked=ranked)
    return [header, *([n, p.name, p.rating or 0, s, *map(cell, x)] for n, p, s, x in lines)]


def trf(section, *headers):
    lines = ["012 Simulated Open", "022 Nowhere", *headers]
    for number, p, score, played in _lines(section, ranked=False):
        cells = "".join(
            f"  {t.opponent or '0000':>4} {t.colour or '-'} {_mark(t, '0=1', '-?+', 'ZHU', ' ')}"
            for t in played
        )
        details = f"{p.rating or '':>4}     {p.member_id or '':>11} {'':10} {score:4.1f} {number:4}"
        lines.append(f"001 {number:4}      {p.name:33} {details}{cells}")
    return "\n".join(lines) + "\n"


def swisssys_rows(section):
    rows = [["#", "Name", "Rtng", *_rounds(section, "Rd {}"), "Tot"]]
    for number, p, score, played in _lines(section, ranked=True):
        cells = [
            _mark(t, "LDW", "F?X", "UHB", "A")
            + (f"{t.opponent} ({t.colour})" if t.opponent else "---")
            for t in played
        ]
        rows.append([number, p.name, p.rating or "unr.", *cells, score])
    return rows


def chess_results_rows(section):
    rows = [["Rk.", "", "Name", "Rtg", "FED", *_rounds(section, "{}.Rd"), "Pts.", "TB1"]]
    above = None
    for number, p, score, played in _lines(section, ranked=True):
        cells = [
            f"{t.opponent or '-'}{t.colour}{_mark(t, '0½1', '-?+', '0½1', '')}" for t in played
        ]
        total = f"{score:g}".replace(".", ",")
        rows.append(
            [
                number if score != above else "",
                "",
                p.name,
                p.rating or 0,
                "USA",
                *cells,
                total,
                "7,5",
            ]
        )
        above = score
    return rows


def plain_rows(section):
    lines = _lines(section, ranked=True)
    return [["Name", "Rating", "Score"], *([p.name, p.rating or "", s] for _, p, s, _ in lines)]


def pairing_rows(section):
    names, last = {player.id: player.name for player in section.players}, section.latest_round
    return [
        [f"Round {last}"],
        ["Board", "White", "Result", "Black"],
        *(
            [g.board, names[g.white], g.result or "", names[g.black]]
            for g in section.games
            if g.round == last
        ),
        *(["", names[b.player], b.points, "BYE"] for b in section.byes if b.round == last),
    ]


def wintd(section):
    rounds = "  ".join(_rounds(section, "Rd {}"))
    lines = [
        f"{'Simulated -- Open':60} Cross Table, Page 1",
        f"  No. Gr    Name(Team)                   St   Rate   {rounds}  Score",
    ]
    for number, p, score, played in _lines(section, ranked=True):
        marks = [(_mark(t, "LDW", "F?X", "UHB", "A"), t.opponent) for t in played]
        cells = "".join(f"{f'{m}{opponent}' if opponent else f'-{m}-':6}" for m, opponent in marks)
        name = f"{p.name} ({p.id}) ".ljust(30, ".")
        lines += [
            "",
            f"{number:4}.    {name}  WI     {p.rating or 'nnnn':>4} {cells}  {score:3.1f}",
        ]
    return "\n".join(lines) + "\n"


def us_chess(section):
    rule, numbers = "-" * 80, "".join(_rounds(section, "  {}  |"))
    lines = [
        rule,
        " Pair | Player Name |Total|" + "Round|" * section.latest_round,
        f" Num  | USCF ID / Rtg (Pre->Post) | Pts |{numbers}",
        rule,
    ]
    for number, p, score, played in _lines(section, ranked=True):
        cells = "".join(
            f"{_mark(t, 'LDW', 'F?X', 'UHB', 'A')}{t.opponent or '':>4}|" for t in played
        )
        colours = "".join(f"{turn.colour.upper():5}|" for turn in played)
        rating = f"{p.rating}P12" if p.rating else "Unrated"
        lines.append(f"{number:5} | {p.name:30}|{score:<5}|{cells}")
        lines += [f"   NY | {10_000_000 + p.id} / R: {rating}->1500 |N:2  |{colours}", rule]
    return "\n".join(lines) + "\n"


def sjson_section(section, name="Open"):
    players = [
        {
            "Pair number": number,
            "Name": p.name,
            "Rating": p.rating or "unr.",
            "Email": "private@example.org",
            "Current result": " ",
            "Results": [
                f"{_mark(t, '-=+', 'F?X', 'UHB', '~')};"
                f"{t.opponent};{t.colour.upper() or '-'};{t.board};0;0;0"
                for t in played
            ],
        }
        for number, p, _, played in _lines(section, ranked=False)
    ]
    paired = section.latest_round
    rounds = {"Rounds paired": paired, "Rounds played": paired - bool(section.open_games)}
    return {"Section name": name, "Type": 0, **rounds, "Players": players}


def sjson(*sections):
    return json.dumps(
        {"Overview": {"Program": "SwissSys"}, "Sections": sections}, ensure_ascii=False
    )


def rating_report(*sections, kind="S"):
    most = max(section.latest_round for section in sections)
    heads, players = [], []
    for n, section in enumerate(sections, 1):
        sizes = {"S_TOT_RNDS": section.latest_round, "S_LST_PAIR": len(section.players)}
        heads.append({"S_SEC_NUM": n, "S_SEC_NAME": f"Group {n}", "S_TRN_TYPE": kind, **sizes})
        for number, p, _, played in _lines(section, ranked=False):
            cells = [
                f"{_mark(t, 'LDW', 'F?X', 'UHB', 'A')}{t.opponent}{t.colour.upper()}"
                for t in played
            ]
            rounds = {f"D_RND{r:02}": c for r, c in enumerate((cells + ["U0"] * most)[:most], 1)}
            who = {"D_PAIR_NUM": number, "D_NAME": p.name, "D_RATING": p.rating or 0}
            players.append({"D_SEC_NUM": n, **who, **rounds})
    return dbf([{"H_FORMAT": "2C", "H_NAME": "Simulated"}]), dbf(heads), dbf(players)


def pgn(section):
    names = {player.id: player.name for player in section.players}
    return "".join(
        f'[Event "Simulated"]\n[Round "{g.round}.{g.board}"]\n[White "{names[g.white]}"]\n'
        f'[Black "{names[g.black]}"]\n[Result "{g.result or "*"}"]\n\n1. e4 {{[%clk]}} *\n\n'
        for g in section.games
        if g.round == section.latest_round
    )


def vega_page(section):
    def cell(t):
        kind = f"c{t.colour}" if t.played else "cf"
        points = _mark(t, "0½1", "0½1", "0½1", "")
        return f'<div class="res">{points}</div><div class="{kind}">{t.opponent or "BYE"} </div>'

    header = ["Player", "Rtg", "Pts", *_rounds(section, "{}")]
    _, *rows = _rows_with(section, [], cell, ranked=False)
    name = '<span class="idn"> {} </span> <span class="title male"> FM</span> <a> {}</a>'
    rows = [header, *([name.format(*row[:2]), *row[2:]] for row in rows)]
    body = "".join("<tr>" + "".join(f"<td>{each}</td>" for each in row) + "\n" for row in rows)
    return f"<html><h3>Cross Table at round {section.latest_round}</h3><table>\n{body}</table>"


def vega_text(section):
    def cell(t):
        if t.halves is None:
            return f"{t.opponent}{t.colour}"
        kind = t.colour.upper() if t.played else "F"
        return "-=+"[t.halves] + (f"{kind}{t.opponent}" if t.opponent else "?HP"[t.halves] + "PB")

    rows = _rows_with(section, ["N", "NAME", "Rtg", "Pts", *_rounds(section, "  {}")], cell)
    text = aligned([[*row[:4], "|", *row[4:]] for row in rows]).replace("PPB", "PAB")
    return f" Cross Table at round {section.latest_round}\n\n{text}"


def swiss_perfect(section):
    header = ["No", "Name", "Loc", "Total", *_rounds(section, " {} ")]
    rows = _rows_with(
        section, header, lambda t: f"{t.opponent}:{_mark(t, 'LDW', '-=+', 'LDW', '')}"
    )
    return delimited(rows, "\t")


def in_language(section, headings, round_, colours, slash=""):
    """As chess-results and Swiss-Chess write it."""

    def cell(t):
        against = f"{t.opponent}{colours[t.colour == 'b']}{slash}" if t.opponent else "-"
        return against + _mark(t, "0½1", "-?+", "0½1", "")

    return _rows_with(section, [*headings.split(), *_rounds(section, round_)], cell)


def papi(section):
    def cell(t):
        against = f" {t.opponent}{'BN'[t.colour == 'b']}" if t.opponent else ""
        return _mark(t, "-=+", "<?>", ["", "=", "EXE"], "") + against

    rows = _rows_with(section, ["Pl", "Nom", "Rapide", "Pts", *_rounds(section, "R {}")], cell)
    box = r"<div class=papi_joueur_box><b>\1</b><div><table><tr><td>1<td>B</table></div></div>"
    for row in rows[1:]:
        row[1:3] = f"[{row[1]}]", f"{row[2]} N" if row[2] else ""
    return re.sub(r"\[(.*?)\]", box, page(rows))


def wall_chart_rows(section):
    rows = [["#", "Name/Rtng/ID", *_rounds(section, "Rd {}"), "Tot"]]
    for number, p, score, played in _lines(section, ranked=False):
        above = [f"{t.colour.upper()} {t.opponent}" if t.opponent else "bye" for t in played]
        so_far = itertools.accumulate(t.halves or 0 for t in played)
        below = [
            "" if t.halves is None else f"{_mark(t, [''] * 3, 'f?x', [''] * 3, '')}{halves / 2}"
            for t, halves in zip(played, so_far, strict=True)
        ]
        rows += [[number, p.name, *above, ""]]
        rows += [["", f"{p.rating or 'unr.'}  {10_000_000 + p.id}", *below, score]]
    return rows


def wintd_wall_chart(section):
    header, *rows = wall_chart_rows(section)
    lines = [["", "Name/State ID", "Rate", *(f"|{each}" for each in header[2:-1])]]
    for top, below in zip(rows[::2], rows[1::2], strict=True):
        rating, member_id = below[1].split()
        lines.append([f"{top[0]}.", top[1], rating, *(f"|{each}" for each in top[2:-1])])
        lines.append(["", f"WI {member_id}", "", *(f"|{each:>5}" for each in below[2:-1])])
    return f"{'Simulated -- Open':60} Wall Chart, Page 1\n{aligned(lines)}"
