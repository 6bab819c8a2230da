"""Two games a round, from each kind of file, and merged into a live section."""

import random
from contextlib import suppress

import pytest

from clinch import InputError, Section
from clinch_service.formats import choose_reading, merge
from clinch_service.formats.double_rounds import both_games, unfolded
from clinch_service.formats.reading import Reading
from tests.formats import programs
from tests.formats.containers import dbf, delimited, zipped
from tests.formats.simulated import read, read_all, swiss

MATCHES = [("1-0", "1-0"), ("1-0", "1/2-1/2"), ("1-0", "0-1"), ("1/2-1/2", "1/2-1/2")]
MATCHES += [("1/2-1/2", "0-1"), ("0-1", "0-1")]


def blitz(rounds=3, running=0):
    """The last round's top boards have neither result."""
    single, rng, games = swiss(players=9, rounds=3, open_games=0, seed=2), random.Random(1), []
    for game in single.games:
        match = rng.choice(MATCHES) if game.result.played else ("1F-0F", "1F-0F")
        match = [game.changed(result=each).result for each in match]
        is_open = game.round == rounds and game.board <= running
        games += both_games(game, (None, None) if is_open else match)
    return single.changed(
        games_per_round=2,
        games=[game for game in games if game.round <= rounds],
        byes=[bye.changed(points=2 * bye.points) for bye in single.byes if bye.round <= rounds],
    )


def matches(section):
    """By name: the score, and each round's opponent, half points and open games."""
    names = {player.id: player.name for player in section.players}
    found = {names[player]: {"score": halves} for player, halves in section.scores().items()}
    for game in section.games:
        for own in (game, game.turned(game.black)):
            _, halves, left = found[names[own.white]].get(game.round, (None, 0, 0))
            halves += own.result.halves[0] if own.result else 0
            found[names[own.white]][game.round] = (
                names[own.black],
                halves,
                left + (not own.result),
            )
    return found


def cells(section, player, write):
    """`write` gets the two results from the player's side, the opponent and the first colour."""
    for round_ in range(1, section.latest_round + 1):
        games = [g for g in section.games if g.round == round_ and player in (g.white, g.black)]
        if not games:
            (bye,) = (b for b in section.byes if (b.round, b.player) == (round_, player))
            yield "UHB"[int(bye.points)]
            continue
        own = [game.turned(player) for game in games]
        colour = "wb"[games[0].black == player]
        if not own[0].result:
            yield f"A{own[0].black}{colour}"
        elif not own[0].result.played:
            yield f"{'F?X'[own[0].result.halves[0]]}{own[0].black}"
        else:
            yield write([game.result.halves[0] for game in own], own[0].black, colour)


def swisssys(halves, opponent, colour):
    return f"{'%' if halves == [1, 1] else 'LDW#$'[sum(halves)]}{opponent}{colour}"


CELLS = {
    "swisssys": swisssys,
    "points": lambda h, opponent, c: f"{opponent}{c}{['0', '½', '1', '1½', '2'][sum(h)]}",
    "two letters": lambda h, opponent, _: f"{'LDW'[h[0]]}{'LDW'[h[1]]}{opponent}",
    "two cells": lambda h, opponent, _: f"{'LDW'[h[0]]}{opponent} {'LDW'[h[1]]}{opponent}",
}


def crosstable(section, write=swisssys):
    scores, rounds = section.scores(), range(1, section.latest_round + 1)
    rows = [[p.id, p.name, p.rating, *cells(section, p.id, write)] for p in section.players]
    header = ["No", "Name", "Rating", *(f"Rd {n}" for n in rounds), "Total"]
    return delimited([header, *([*row, scores[row[0]] / 2] for row in rows)])


def report(*kinds_and_sections):
    heads, players = [], []
    for n, (kind, section) in enumerate(kinds_and_sections, 1):
        heads.append({"S_SEC_NUM": n, "S_SEC_NAME": f"S{n}", "S_TRN_TYPE": kind, "S_TOT_RNDS": 3})
        for p in section.players:
            rounds = [*cells(section, p.id, swisssys), "U0", "U0"][:3]
            who = {"D_SEC_NUM": n, "D_PAIR_NUM": p.id, "D_NAME": p.name, "D_RATING": p.rating or 0}
            players.append(who | {f"D_RND0{r}": cell for r, cell in enumerate(rounds, 1)})
    return zipped(dbf(heads), dbf(players))


def game_by_game(section):
    return unfolded(Reading(section, "")).section


def sheet(section, result, *, round_=None):
    """Of the last round. `result` gets its two results from the side of the first game's White."""
    names, last = {p.id: p.name for p in section.players}, round_ or section.latest_round
    games = [game for game in section.games if game.round == last]
    rows = [[f"Round {last}"], ["Board", "White", "Black", "Result"]]
    for one, other in zip(games[::2], games[1::2], strict=True):
        text = one.result and result(one.result, other.turned(one.white).result)
        rows.append([one.board, names[one.white], names[one.black], text])
    byes = [bye for bye in section.byes if bye.round == last]
    words = ["not paired", "half point bye", "full point bye"]
    return delimited([*rows, *(["", names[b.player], words[int(b.points)], ""] for b in byes)])


def score(one, other):
    return "-".join(
        f"{(a + b) / 2:g}{'' if one.played else 'F'}"
        for a, b in zip(one.halves, other.halves, strict=True)
    )


WRITERS = {
    **{name: lambda s, write=write: crosstable(s, write) for name, write in CELLS.items()},
    "trf": lambda s: programs.trf(game_by_game(s), "192 FIDE_DOUBLESWISS"),
    "report": lambda s: report(("2", s)),
    "report that does not say so": lambda s: report(("S", s)),
}
FINISHED, RUNNING = blitz(), blitz(running=2)


def merged(live, file, **given):
    return merge(live, read(file, update=True), **given)


@pytest.mark.parametrize("written", WRITERS)
def test_each_format_gives_the_same_event(written):
    for event in (FINISHED, RUNNING):
        section = read(WRITERS[written](event)).section
        assert (section.games_per_round, matches(section)) == (2, matches(event))


@pytest.mark.parametrize("written", [name for name in WRITERS if "report" not in name])
def test_a_day_of_saves_begins_before_any_file_shows_the_rounds_to_be_double(written):
    live = read(WRITERS[written](blitz(1, running=4))).section.with_boards()
    for event in (blitz(rounds, running) for rounds in (1, 2, 3) for running in (4, 2, 0)):
        result = merged(live, WRITERS[written](event))
        live = result.section
        assert result.questions == ()
        assert matches(live) == matches(event) or live.games_per_round == 1
    assert live.games_per_round == 2


@pytest.mark.parametrize("result", [score, "{}, {}".format, "{} {}".format])
def test_pairing_sheets(result):
    live = blitz(1, running=4)
    for event in (blitz(rounds, running) for rounds in (1, 2, 3) for running in (4, 2, 0)):
        after = merged(live, sheet(event, result))
        live = after.section
        assert (after.questions, after.warnings, matches(live)) == ((), (), matches(event))


STANDINGS = "Name,Rating,Score\nAa,900,3\nBb,800,3\nCc,700,1\nDd,600,1\nEe,500,0\n"


@pytest.mark.parametrize(
    "boards",
    [
        "White,Black,Result\nAa,Bb,1½-½\nCc,Dd,1-0\nEe,BYE,",
        "White,Black,Result\nAa,Bb,1.5 - 0.5\nCc,Dd,1-0 *\nEe,BYE,2",
        "White,Black,Game 1,Game 2\nAa,Bb,½-½,1-0\nCc,Dd,1-0,\nEe,BYE,,",
        "White,Black,Result\nAa,Bb,1-0\nCc,Dd,1-0\nBb,Aa,½-½\nDd,Cc,\nEe,BYE,",
        "Res,White,Res,Black\n1.5,Aa,0.5,Bb\n1.0,Cc,0.0,Dd\n2.0,Ee,,BYE",
        "Double round\nWhite,Black,Result\nAa,Bb,1-0\nAa,Bb,½-½\nCc,Dd,1-0\nEe,BYE,B",
    ],
    ids=range(6),
)
def test_standings_with_a_sheet(boards):
    section = read(STANDINGS, f"Round 3\n{boards}\n").section
    assert section.scores() == {1: 9, 2: 7, 3: 4, 4: 2, 5: 4}
    assert [(g.game, g.white, g.black) for g in section.open_games] == [(2, 4, 3)]


@pytest.mark.parametrize(
    "whole",
    [sheet(FINISHED, score), sheet(FINISHED, "{} {}".format), crosstable(FINISHED)],
    ids=range(3),
)
def test_no_prefix_gives_a_player_more_points_or_ends_their_round_wrongly(whole):
    live, final = blitz(running=4), matches(FINISHED)
    for end in range(len(whole)):
        with suppress(InputError):
            result = merged(live, whole[:end])
            for name, rounds in matches(result.section).items():
                (_, halves, left), (_, in_the_end, _) = (
                    x.get(3, (0, 0, 0)) for x in (rounds, final[name])
                )
                held = result.unsure or result.looks_cut
                assert held or halves <= in_the_end <= halves + 2 * left, whole[:end]


def test_a_title_tells_of_double_rounds_before_any_result_does():
    files = (
        "5 double rounds\n" + STANDINGS.replace("3", "7"),
        "Round 5\nWhite,Black\nAa,Bb\nCc,Dd\n",
    )
    section = read(*files).section
    assert (section.rounds, len(section.open_games)) == (5, 4)


def test_a_title_does_not_double_rounds_that_have_one_result():
    text = "Double rounds on Sunday\n" + delimited(programs.swisssys_rows(swiss()))
    assert read(text).section.games_per_round == 1


def test_one_mistyped_pairing_does_not_double_a_crosstable():
    text = "No,Name,R1,R2\n1,A,W2,$3\n2,B,L1,W4\n3,C,W4,L1\n4,D,L3,L2\n"
    with pytest.raises(
        InputError, match=r"line 2 \(A\) has the result of only one game in round 1"
    ):
        read(text)


@pytest.mark.parametrize(
    ("typed", "file", "expected"),
    [
        (["1/2-1/2", None], "1½-½", ["1/2-1/2", "0-1"]),
        (["0-1", None], "1-1", ["0-1", "0-1"]),
        (["1-0", "1-0"], "1-1", ["1-0", "1-0"]),
        (["1F-0F", "0-1"], "2-0", ["1F-0F", "0-1"]),
        (["1-0", "0-1"], "1-0", ["1-0", "0-1"]),
    ],
)
def test_a_match_score_agrees_with_games_that_were_typed(typed, file, expected):
    live = RUNNING.with_results({(3, 1, 1): typed[0], (3, 1, 2): typed[1]})
    text = sheet(RUNNING, score).replace(",\n", f",{file}\n", 1)
    result = merged(live, text, entered_results=[(3, 1, n + 1) for n in (0, 1) if typed[n]])
    assert result.questions == ()
    assert [g.result for g in result.section.games if (g.round, g.board) == (3, 1)] == expected


def test_a_match_score_that_disagrees_with_a_typed_game_is_asked_about():
    live = RUNNING.with_results({(3, 1, 1): "0-1"})
    text = sheet(RUNNING, score).replace(",\n", ",2-0\n", 1)
    (question,) = merged(live, text, entered_results=[(3, 1, 1)]).questions
    assert "game 1: the file has 1-0, but 0-1 was entered here" in question.text


def test_a_section_with_results_becomes_double_only_on_the_directors_word():
    single = swiss(players=9, rounds=1, open_games=3, seed=2)
    asked = merged(single, crosstable(blitz(1)))
    assert asked.section == single
    agreed = merged(single, crosstable(blitz(1)), accepted=[asked.questions[0].key])
    assert matches(agreed.section) == matches(blitz(1))


def test_a_file_that_lists_each_game_as_a_round_and_does_not_say_so():
    result = merged(RUNNING, programs.trf(game_by_game(FINISHED)))
    assert (result.questions, matches(result.section)) == ((), matches(FINISHED))


def test_a_section_that_keeps_each_game_as_a_round_stays_so():
    result = merged(game_by_game(RUNNING), crosstable(FINISHED, CELLS["two letters"]))
    assert (result.questions, result.section.latest_round) == ((), 6)
    assert result.section.scores() == FINISHED.scores()


def test_pgn_tells_the_two_games_apart_by_their_colours():
    second = RUNNING.open_games[1]
    one_game = Section(players=RUNNING.players, games=[second.changed(game=1, result="1-0")])
    after = merged(RUNNING, programs.pgn(one_game)).section
    assert after == RUNNING.with_results({(3, 1, 2): "1-0"})
    assert merged(RUNNING, programs.pgn(FINISHED)).section == FINISHED


def test_a_forfeit_whose_opponent_the_file_leaves_out():
    game = FINISHED.games[0]
    text = crosstable(FINISHED).replace(f"X{game.black}", "X0").replace(f"F{game.white}", "F0")
    assert merged(FINISHED, text).section == FINISHED


def test_a_section_that_cannot_be_read_does_not_sink_the_others():
    good, bad = (programs.swisssys_rows(swiss(name=f"{name} {{}}")) for name in ("Aa", "Bb"))
    bad[1][3] = "Q5"
    broken = programs.sjson_section(swiss(), "S1") | {"Rounds paired": 9}
    players = programs.rating_report(swiss(open_games=0), swiss(open_games=0, name="Aa {}"))
    for files in [
        [delimited([["S1"], *bad, ["S2"], *good])],
        [programs.sjson(broken, programs.sjson_section(swiss(name="Aa {}")))],
        [players[1].replace(b"Group 1", b"S1     "), players[2].replace(b"X", b"Q", 1)],
    ]:
        (reading,) = read_all(*files)
        assert reading.section.players[0].name.startswith("Aa")
        assert reading.warnings[0].startswith("S1 is left out, as it cannot be read")
        with pytest.raises(InputError, match=r"not a result|round 9 is paired"):
            choose_reading(reading.section.changed(name="S1"), [reading])
        assert choose_reading(reading.section, [reading]) is reading


@pytest.mark.parametrize(
    ("bye", "points"),
    [
        ("BYE,1", 1),
        ("BYE (1.0),", 1),
        ("BYE (2.0),", 2),
        ("1/2 point bye,", 1),
        ("1 point bye,", 2),
    ],
)
def test_a_figure_after_a_bye_is_its_points(bye, points):
    (given,) = read(
        STANDINGS, f"Round 3\nWhite,Black,Result\nAa,Bb,1½-½\nCc,Dd,2-0\nEe,{bye}\n"
    ).section.byes
    assert given.points == points
