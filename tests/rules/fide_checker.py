"""Simulated events, scored here and by gacrux, FIDE's own checker (https://gacrux.no).

python -m tests.rules.fide_checker [EVENTS] [FIRST SEED]
"""

import random
import sys
from fractions import Fraction

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from clinch.awards import Awarder
from clinch.section.tiebreak_names import fide_code
from clinch.standings.method import UNDEFINED
from clinch.standings.tiebreaks import METHODS
from clinch_service.formats import read_files
from tests.rules.random_sections import FIDE_CODES

_RESULTS = [("1", "0"), ("0", "1"), ("=", "=")] * 5 + [("+", "-"), ("-", "+"), ("-", "-")]


def _swiss(rng, players, rounds):
    """Paired at random, so that some meet twice. Some come late, leave early or take byes."""
    stays = {
        p: range(rng.choice([0] * 9 + [1, 2]), rng.choice([rounds] * 20 + [*range(1, rounds)]))
        for p in players
    }
    for round_ in range(rounds):
        cells, waiting = {}, []
        for player in rng.sample(players, len(players)):
            if len(waiting) > 1 and round_ not in stays[player]:
                cells[player] = "0000 - Z"
            elif len(waiting) > 1 and rng.random() < 0.1:
                cells[player] = f"0000 - {rng.choice('HHZZF')}"
            else:
                waiting.append(player)
        if len(waiting) % 2:
            cells[waiting.pop()] = "0000 - U"
        yield cells | _games(rng, zip(waiting[::2], waiting[1::2], strict=True))


def _round_robin(rng, players, cycles):
    seats = players + [0] * (len(players) % 2)
    for _ in range(cycles * (len(seats) - 1)):
        pairs = [rng.sample([seats[n], seats[-1 - n]], 2) for n in range(len(seats) // 2)]
        free = {sum(pair): "0000 - Z" for pair in pairs if 0 in pair}
        yield free | _games(rng, (pair for pair in pairs if 0 not in pair))
        seats = [seats[0], seats[-1], *seats[1:-1]]


def _games(rng, pairs):
    cells = {}
    for white, black in pairs:
        his, hers = rng.choice(_RESULTS)
        cells |= {white: f"{black:4} w {his}", black: f"{white:4} b {hers}"}
    return cells


def simulated_trf(seed):
    """With an order of every code, of which a few lead."""
    rng = random.Random(seed)
    all_play_all, bye = seed % 4 == 3, rng.choice([1, 1, 0.5])
    players = list(range(1, 1 + (rng.randint(3, 8) if all_play_all else rng.randint(5, 30))))
    rounds = list(
        _round_robin(rng, players, rng.randint(1, 2))
        if all_play_all
        else _swiss(rng, players, rng.randint(2, 11))
    )
    worth = {"1": 1, "+": 1, "F": 1, "=": 0.5, "H": 0.5, "U": bye}
    unrated = rng.choice([0, 0, 0, 0.2])
    lines = [
        "012 Simulated",
        f"042 {rng.choice(['2025/06/01', '2026/06/01'])}",
        f"092 Individual: {'Round Robin' if all_play_all else 'Swiss'}",
        f"142 {len(rounds)}",
        f"162  W 1.0    D 0.5    L 0.0    A 0.0    P {bye:.1f}",
        f"202 {','.join(rng.sample(['DE', 'DE', 'DE/P', 'WIN', rng.choice(FIDE_CODES)], 3))}",
    ]
    for player in players:
        cells = [each[player] for each in rounds]
        rating = "" if rng.random() < unrated else rng.randint(1400, 2700)
        points = sum(worth.get(cell[-1], 0) for cell in cells)
        head = f"001 {player:4}      {f'Player {player}':33} {rating:>4}"
        lines.append(f"{head:80}{points:4.1f} {player:4}  {'  '.join(cells)}")
    return "\n".join(lines) + "\n"


def our_values(section, codes):
    """By player, each code's value in turn. What is undefined or dropped is 0."""
    section = section.model_copy(
        update={"file_order": section.file_order.model_copy(update={"tiebreaks": tuple(codes)})}
    )
    awarder = Awarder(section)
    keys, values = awarder.standings().tiebreaks(awarder.players)
    return {
        player: [
            1 + sum(other > keys[player] for other in keys.values()),
            *(
                Fraction(of[player] * (abs(of[player]) != -UNDEFINED), METHODS[code].per_point)
                for code, of in zip(codes, values, strict=True)
            ),
        ]
        for player in keys
    }


def their_values(text, codes, round_robin):
    reader = trf2json()
    reader.parse_file(text, False)
    event = reader.get_tournament(1)
    asked = {"tiebreak": ["PTS", *codes], "check": False}
    asked["pre_determined" if round_robin else "swiss"] = True
    found = tiebreak(event, -1, asked).compute_tiebreaks(event, asked)
    return {
        each["cid"]: [each["rank"], *(Fraction(x or 0) for x in each["tiebreakScore"][1:])]
        for each in found["competitors"]
    }


def compare(seed):
    """Every value, and each player's rank. Returns the number of values."""
    text = simulated_trf(seed)
    (reading,) = read_files([("event.trf", text.encode())])
    section = reading.section
    # In gacrux a Fore Buchholz changes the adjusted scores of whatever follows it.
    every = sorted(FIDE_CODES, key=lambda code: fide_code(code).fore)
    for codes in (section.file_order.tiebreaks, every):
        ours = our_values(section, codes)
        for player, theirs in their_values(text, codes, section.system == "round_robin").items():
            pairs = [*zip(["rank", *codes], ours[player], theirs, strict=True)]
            for code, one, other in reversed(pairs):
                assert one == other, f"seed {seed}, player {player}, {code}: {one}, not {other}"
    return len(ours) * (len(every) + 3)


if __name__ == "__main__":
    count, first = (*map(int, sys.argv[1:]), *(1000, 0)[len(sys.argv) - 1 :])
    values = sum(map(compare, range(first, first + count)))
    print(f"{count} events, {values} values: no difference")
