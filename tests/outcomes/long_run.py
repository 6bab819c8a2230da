"""The engine against plain enumeration on many small positions, outside the test suite.

Each position is forecast in full, once as a few games are and once as many are. A third of them
are forecast again with too small a budget, and then carried over a result. Where more than five
can tie for a playoff among all, the top two play instead: eight would finish in 40,320 orders.

python -m tests.outcomes.long_run [POSITIONS] [FIRST SEED]
"""

import random
import sys
import traceback
from itertools import product
from unittest.mock import patch

from clinch import Budget
from clinch.awards import Awarder
from clinch.outcomes import Proof, budget, engine
from clinch.section.results import ORDINARY_RESULTS
from clinch_service.system.collector import calm_the_collector
from tests.outcomes.last_rounds import any_last_round, ending, with_rules
from tests.outcomes.oracle import check_exact, check_no_wider, check_safe, check_sound, forecast_of


def as_many_games():
    """The search comes first, as it does past ten games."""
    return patch.object(engine, "FEW_GAMES", 0)


def compare(section, most_for_safety=3):
    with as_many_games():
        searched = forecast_of(section)
    usual = forecast_of(section)
    for ahead in [usual] if searched == usual else [usual, searched]:
        check_exact(ahead, section)
        if len(section.open_games) <= most_for_safety:
            check_safe(ahead, section, exact=True)


def cut_short(section, seed, proof=None):
    with patch.object(budget, "_STEPS_BETWEEN_LOOKS", [0, 400, 1000, 2000][seed % 4]):
        ahead = forecast_of(section, Budget(seconds=0), proof)
    (check_exact if ahead.exact else check_sound)(ahead, section)
    if len(section.open_games) <= 2:
        check_safe(ahead, section, exact=False)
    return ahead


def carry_over(section, seed):
    """What was proved, with or without time, holds after a result with no time at all."""
    rng = random.Random(seed)
    before = forecast_of(section) if seed % 2 else cut_short(section, seed // 2)
    if len(section.open_games) > 1:
        after = ending(section, [rng.choice(section.open_games)], [rng.choice(ORDINARY_RESULTS)])
        check_no_wider(
            before, cut_short(after, rng.randrange(4), Proof.of(Awarder(section), before))
        )


def enumerable(section):
    playoff = section.rules.playoff
    if playoff and playoff.players == "all":
        awarder = Awarder(section)
        for outcome in product(ORDINARY_RESULTS, repeat=len(awarder.open_games)):
            if len(awarder.standings(outcome).playoff_players() or ()) > 5:
                return with_rules(section, playoff=playoff.changed(players=2))
    return section


def main(positions=10_000, first=0):
    differences = 0
    calm_the_collector()
    for seed in range(first, first + positions):
        try:
            section = enumerable(any_last_round(seed, 5 if seed % 20 == 0 else 4))
            compare(section, 3 if seed % 25 == 0 else 2)
            if seed % 3 == 0:
                carry_over(section, seed // 3)
        except Exception:
            differences += 1
            print(f"seed {seed}", traceback.format_exc(), flush=True)
        done = seed - first + 1
        if done % 1000 == 0 or done == positions:
            print(f"{done:,} positions from seed {first}: {differences} differences", flush=True)
    return differences


if __name__ == "__main__":
    sys.exit(1 if main(*map(int, sys.argv[1:])) else 0)
