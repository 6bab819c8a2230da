"""Every prefix of every kind of watched file: it says nothing false, and the whole mends it."""

from contextlib import suppress

import pytest

from clinch import InputError, Section
from clinch_service.formats import choose_reading, merge
from clinch_service.imports.proposal import propose_into
from clinch_service.ledger.fold import Ledger
from tests.formats import programs
from tests.formats.containers import aligned, delimited, page
from tests.formats.simulated import WRITERS, before_last_round, gist, read, read_all, swiss

# Eleven players, so that one name is the beginning of another.
EVENT = swiss(players=11, rounds=2, open_games=2, seed=5)
EVENT = EVENT.with_results({(2, 3): "0-1/2", (2, 4): "1/2-1/2", (2, 5): "1-0"})
BEFORE = before_last_round(EVENT)
PAIRED = EVENT.with_results({(2, board): None for board in range(1, 6)})
STANDINGS = delimited(programs.plain_rows(BEFORE))
TITLE, *ROWS = programs.pairing_rows(EVENT)
RESULT_LAST = [[board, white, black, result] for board, white, result, black in ROWS]


def wintd_sheet():
    names = {
        p.id: f"{p.name} ({BEFORE.scores()[p.id] / 2},{p.rating or 'nnnn'})" for p in EVENT.players
    }
    marks = {None: "___", 0: "0", 1: "0.5", 2: "1"}
    lines = ["Round 2", "Board White Black"]
    for game in (game for game in EVENT.games if game.round == 2):
        white, black = (marks[each] for each in game.result.halves) if game.result else ["___"] * 2
        lines.append(f"{game.board}. {white} {names[game.white]} {black} {names[game.black]}")
    return "\n".join([*lines, f"6. 1 {names[EVENT.byes[-1].player]} BYE", ""])


FILES = {name: write(EVENT) for name, write in WRITERS.items()} | {
    "sheet": delimited([TITLE, *ROWS]),
    "sheet with no round": delimited(ROWS),
    "sheet with the result last": delimited([TITLE, *RESULT_LAST]).replace("1/2", "0.5"),
    "sheet with the bye first": delimited([TITLE, ROWS[0], *ROWS[:0:-1]]),
    "sheet by numbers": delimited([TITLE, *ROWS]).replace("Player ", ""),
    "sheet in columns": aligned([TITLE, *ROWS]),
    "sheet in utf-16": delimited([TITLE, *ROWS], "\t").encode("utf-16"),
    "sheet as a page": page([TITLE, *ROWS]),
    "sheet in a page's text": f"<pre>{aligned([TITLE, *ROWS])}</pre>",
    "wintd sheet": wintd_sheet(),
    "standings and sheet": f"{STANDINGS}\n{delimited([TITLE, *ROWS])}",
    "pgn": programs.pgn(EVENT),
}


def readings_in(data):
    """No readings for a file that is refused."""
    with suppress(InputError):
        return read_all(data, update=True)
    return []


def imported(live, readings):
    """The section afterwards, and whether a watched file would have waited."""
    with suppress(InputError):
        merged = merge(live, choose_reading(live, readings), declined=())
        if not merged.looks_cut:
            return merged.section, bool(merged.unsure)
    return live, False


def watched(live, readings):
    section, waits = imported(live, readings)
    return live if waits else section


def facts(section):
    """Each player, game, result and bye, whatever the source knew of boards and colours."""
    found = {(p.name, p.rating, p.score, p.withdrawn) for p in section.players}
    for game in (game.turned(min(game.white, game.black)) for game in section.games):
        pair = (game.round, game.white, game.black)
        found |= {(pair, None), (pair, game.result and game.result.halves)}
    return found | set(section.byes)


@pytest.mark.parametrize("kind", FILES)
def test_no_prefix_says_what_the_whole_file_does_not(kind):
    whole = FILES[kind]
    reading = read(whole, update=True)
    # A page is refused until its table is closed, and a wall chart until its last player.
    step = 11 if "html" in kind else 3 if "wall chart" in kind else 1
    ends = sorted({*range(0, len(whole), step), *range(len(whole))[-50:]})
    # The empty prefix stands for all that are refused.
    prefixes = {whole[:end]: got for end in ends if (got := readings_in(whole[:end])) or not end}
    for live in [PAIRED] if kind == "pgn" else [PAIRED, BEFORE]:
        final = merge(live, reading).section
        assert gist(final) == gist(EVENT)
        states = {imported(live, readings): prefix for prefix, readings in prefixes.items()}
        for (state, waits), prefix in states.items():
            assert facts(watched(state, [reading])) == facts(final), prefix
            if not waits:
                assert facts(live) <= facts(state) <= facts(final), prefix
            # Even a file that stays cut gives no false game, unless it reads as a whole one.
            elif prefix[-3:] != "0-1":
                assert facts(state.changed(byes=())) <= facts(final), prefix


def test_no_prefix_of_plain_standings_changes_a_score_wrongly():
    live = read(STANDINGS).section
    whole = delimited(programs.plain_rows(swiss(players=11, rounds=2, open_games=0, seed=5)))
    for text in (whole, "Name,Rating,Score\n" + "".join(whole.splitlines(True)[:0:-1])):
        final = watched(live, readings_in(text))
        assert final != live
        states = {watched(live, readings_in(text[:end])) for end in range(len(text))}
        assert states <= {live, final}


@pytest.mark.parametrize("standings", ["", f"{STANDINGS}\n"], ids=["alone", "after standings"])
@pytest.mark.parametrize("rest", ["", ",", ",,", ",,\n", "\n"])
def test_a_row_that_stops_after_white_is_no_result_even_by_hand(standings, rest):
    rows = [TITLE, ROWS[0], *ROWS[2:], ROWS[1][:2]]
    with suppress(InputError):
        reading = read(standings + delimited(rows).rstrip() + rest, update=True)
        assert merge(PAIRED, reading).section.games[5] == PAIRED.games[5]


@pytest.mark.parametrize(
    "kind", ["sheet", "sheet with the bye first", "trf", "swisssys csv", "wintd"]
)
def test_a_whole_file_with_no_last_line_end_does_not_wait(kind):
    assert gist(watched(PAIRED, readings_in(FILES[kind].rstrip("\n")))) == gist(EVENT)


@pytest.mark.parametrize("last_row", ["Player 2,Player 1", "Player 2,Player 10,0-0"])
def test_a_last_row_that_may_be_whole_is_for_a_person_to_take(last_row):
    sheet = f"Round 2\nWhite,Black,Result\nPlayer 3,Player 4,\n{last_row}"
    merged = merge(BEFORE, read(sheet, update=True))
    assert merged.section.latest_round == 2
    assert "looks truncated" in merged.looks_cut
    assert merged.looks_cut in merged.warnings


def test_a_section_with_no_players_is_told_of_a_cut_row_too():
    text = f"{STANDINGS}\nRound 2\nWhite,Black,Result\nPlayer 3,Player 4,\nPlayer 2,Player 10,0.5-0"
    (proposal,) = propose_into([("file", text.encode())], Ledger("id", "", section=Section()))
    assert "looks truncated" in proposal.looks_cut
    assert proposal.looks_cut in proposal.warnings
