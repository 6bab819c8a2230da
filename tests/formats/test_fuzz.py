"""Damaged files raise nothing but InputError, whether read or merged."""

import contextlib
import os
import random
from pathlib import Path

import pytest

from clinch import InputError
from clinch_service.formats import merge, read_announcement, read_setup
from clinch_service.formats.double_rounds import with_second_games
from tests.formats import programs
from tests.formats.containers import aligned, delimited, ods
from tests.formats.simulated import WRITERS, read_all, swiss

RUNS = int(os.environ.get("FUZZ_RUNS", "120"))
FINISHED = swiss(players=5, open_games=0)
SAMPLES = {name: write(swiss(players=5)) for name, write in WRITERS.items()} | {
    "plain": delimited(programs.plain_rows(FINISHED)),
    "pairings": delimited(programs.pairing_rows(FINISHED)),
    "printed pairings": aligned(programs.pairing_rows(FINISHED)),
    "collapsed": "No. Name Rate Pts Rnd1\n1 Player, A 1500 1.0 W2\n2 Player, B 0.0 L1\n",
    "grid": "No,Name,Rtg,1,2,3,Pts\n1,A,900,*,1,,1\n2,B,800,0,*,½,½\n3,C,700,,½,*,½\n",
    "game list": "White,Black,Result\nA,B,1-0\nA,C,def-wo\nB,C,\n",
    "double sheet": "Round 3\nWhite,Black,Result\nPlayer 1,Player 2,1½-½\nC,D,1-0 0-1\n",
    "double crosstable": "No,Name,Born,R1,R2\n1,A,1/2/2014,$2,#3\n2,B,,L1,B\n3,C,,H,D1\n",
    "double trf": programs.trf(
        swiss(5, rounds=1), "192 FIDE_DOUBLESWISS", "299          -0.5  000    1"
    ),
    "xls": (Path(__file__).parent / "standings.xls").read_bytes(),
    "ods": ods(programs.plain_rows(FINISHED)),
    "pgn": programs.pgn(FINISHED),
    "dbf": programs.rating_report(FINISHED)[2],
}
ODDITIES = [
    *'019-+=½²٣.,;|"()[]{}$%~WBXßİ\u017f \n\t\0',
    *["", "<table>", "</tr>", "null", "1e999", "\\ud800", "9" * 30, "9" * 5000, "bye"],
    *["Round 0\n", "Round 99\n"],
]
PRIZE_WORDS = """
    $$ $$G b/30 b/0 top 2 G 1st 2nd 0th 999th 3rd-5th each U1800 U0 U12 /Unr unr A B C/D X $50
    100-50 50% 1,500 999999999k trophy trophies to limit clear winner bonus senior 50+ K-99 4=
    fund Open: and 1800-1999 upset $20 $30 $40
"""


def damaged(sample, rng):
    data = sample.encode() if isinstance(sample, str) else sample
    for _ in range(rng.choice([1, 1, 2, 5])):
        start, other = (rng.randrange(len(data) + 1) for _ in range(2))
        oddity = rng.choice(ODDITIES).encode()
        piece = rng.choice(
            [oddity, oddity, rng.randbytes(1), data[other : other + rng.randrange(90)]]
        )
        data = data[:start] + piece + data[start + rng.choice([0, 1, len(piece), len(piece), 9]) :]
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(name):
    rng, live, refused = random.Random(name), swiss(players=5), 0
    double = with_second_games(live)
    beside = programs.rating_report(FINISHED)[:2] if name == "dbf" else ()
    for _ in range(RUNS):
        data = damaged(SAMPLES[name], rng)
        try:
            for reading in read_all(data, *beside, update=True):
                merged = merge(rng.choice([live, double]), reading).section
                assert merged.parse(merged.to_json()) == merged
        except InputError:
            refused += 1
        with contextlib.suppress(InputError):
            read_setup("file", data)
    assert 0 < refused <= RUNS


def test_scrambled_announcements():
    rng, understood = random.Random(1), 0
    words = PRIZE_WORDS.split() + ODDITIES
    for _ in range(5 * RUNS):
        text = rng.choice([" ", " ", ", "]).join(rng.choices(words, k=rng.randrange(1, 12)))
        with contextlib.suppress(InputError):
            understood += bool(read_announcement(text).understood)
    assert understood > RUNS / 2
