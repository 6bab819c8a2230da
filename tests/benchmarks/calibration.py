"""The rating model's chances against what happened, in the real finished events of ../shared.

Each last round is opened again, under one list of prizes: five places, and two for the lower half
by rating. The model's constants were fitted to earlier rounds alone.
"""

import statistics

from tabulate import tabulate

from clinch import prize_report
from clinch.section.results import ORDINARY_RESULTS
from clinch_service.formats import read_files
from tests.needs import SHARED

EVENTS = [
    "chess-results/frome2026_open_crosstable.html",
    "chess-results/moscow_open_2018_crosstable.csv",
    "swisssys-text/london_on_club_30p_anonymised.tsv",
    "trf/bunratty_masters_2011.trf",
    "trf/fide_example_karl_mala_2005_284p.trf",
    "uschess-msa/tournamentinfo.txt",
    "wintd/club_30p_with_tiebreaks.txt",
]


def forecasts(name, model):
    """For each player still in doubt: their chance, and whether they won anything."""
    (reading,) = read_files([(name, (SHARED / "real-files" / name).read_bytes())])
    played, last = reading.section, reading.section.latest_round
    middle = statistics.median_low(each.rating for each in played.players if each.rating)
    lower = {"name": "Lower half", "max_rating": middle, "cash": [60, 40]}
    played = played.changed(
        prizes=[{"name": "Place", "cash": [500, 400, 300, 200, 100]}, lower],
        rules={"clinch_limit": "all", "chances": model},
        rounds=last,
        fully_paired=True,
    )
    won = {line.id for line in prize_report(played).players if line.min_cash}
    games = [
        game.changed(result=None)
        if game.round == last and game.result in ORDINARY_RESULTS
        else game
        for game in played.games
    ]
    lines = prize_report(played.changed(games=games)).players
    return [(line.chance, line.id in won) for line in lines if 0 < line.chance < 1]


def main():
    if not SHARED.is_dir():
        print("This needs the real files in ../shared.")
        return
    for model in ("rating", "even"):
        found = [each for name in EVENTS for each in forecasts(name, model)]
        brier = statistics.mean((chance - won) ** 2 for chance, won in found)
        print(f"{model}: {len(found)} players in {len(EVENTS)} events, Brier score {brier:.3f}")
        bands = [[x for x in found if int(4 * x[0]) == quarter] for quarter in range(4)]
        rows = [
            (len(band), *map(statistics.mean, zip(*band, strict=True))) for band in bands if band
        ]
        print(tabulate(rows, ["Players", "Mean chance", "Share who won"], floatfmt=".2f"), "\n")
