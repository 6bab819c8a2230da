"""The fast engine against plain enumeration on many small positions, outside the test suite.

Each position is forecast in full; a third of them again with too small a budget, and a third
again with separate classes and limits.

python -m tests.outcomes.long_run [POSITIONS] [FIRST SEED]
"""

import sys
import traceback
from unittest.mock import patch

from clinch import Budget
from clinch.outcomes import budget, forecast
from tests.outcomes.last_rounds import classes_with_limits, random_last_round
from tests.outcomes.oracle import check_exact, check_safe, check_sound


def compare(seed, most_open=4, most_for_safety=3):
    section = random_last_round(seed, most_open)
    ahead = forecast(section, Budget(seconds=60))
    check_exact(ahead, section)
    if len(section.open_games) <= most_for_safety:
        check_safe(ahead, section, exact=True)


def compare_cut_short(seed):
    """Returns whether the forecast was exact all the same."""
    section = random_last_round(seed)
    with patch.object(budget, "_STEPS_BETWEEN_LOOKS", [0, 100, 300, 1000][seed % 4]):
        ahead = forecast(section, Budget(seconds=0))
    (check_exact if ahead.exact else check_sound)(ahead, section)
    if len(section.open_games) <= 2:
        check_safe(ahead, section, exact=False)
    return ahead.exact


def main(positions=10_000, first=0):
    differences = 0
    for seed in range(first, first + positions):
        try:
            compare(seed, 6 if seed % 20 == 0 else 4, 3 if seed % 5 == 0 else 2)
            if seed % 3 == 0:
                compare_cut_short(seed)
            if seed % 3 == 1:
                section = classes_with_limits(seed)
                check_exact(forecast(section, Budget(seconds=60)), section)
        except AssertionError:
            differences += 1
            print(f"seed {seed}", traceback.format_exc(), flush=True)
        done = seed - first + 1
        if done % 1000 == 0 or done == positions:
            print(f"{done:,} positions from seed {first}: {differences} differences", flush=True)
    return differences


if __name__ == "__main__":
    sys.exit(1 if main(*map(int, sys.argv[1:])) else 0)
