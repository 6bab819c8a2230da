"""What holds for every section, tried on seeded random ones."""

import random
from collections import Counter
from decimal import Decimal

import pytest

from clinch import Report, Section, prize_report
from clinch.awards import Awarder, awards_of
from clinch.cash.fund import advertised_total
from tests.rules.literal_rules import literal_awards
from tests.rules.random_sections import random_section
from tests.rules.sections import cash

BATCHES = range(4)


def seeded(batch, count=250, **options):
    for seed in range(batch * count, (batch + 1) * count):
        rng = random.Random(seed)
        yield rng, random_section(rng, **options)


@pytest.fixture(scope="module", params=BATCHES)
def reported(request):
    """Each section with its report, which is most of what a test costs."""
    return [(section, prize_report(section)) for _, section in seeded(request.param)]


@pytest.mark.parametrize("batch", BATCHES)
def test_pooling_equals_a_literal_reading_of_the_rules(batch):
    for rng, section in seeded(batch, every_option=False):
        # Few scores, so that the ties are large.
        tied = [p.changed(score=rng.choice([1, 1, 1, 2])) for p in section.players[:8]]
        section = section.changed(players=tied, games=(), byes=())
        totals = awards_of(Awarder(section)).totals
        assert {p: total / 100 for p, total in totals.items()} in literal_awards(section), section


def test_paid_plus_unawarded_is_the_fund_apart_from_reported_rounding(reported):
    for section, report in reported:
        assert report.total_cash == sum(line.min_cash for line in report.players)
        assert report.total_cash + report.unawarded_cash == (
            report.fund_cash + report.rounding_cash + report.added_cash
        )
        unit = 1 if section.rules.rounding.endswith("whole") else Decimal("0.01")
        winners = len(awards_of(Awarder(section)).totals)
        assert abs(report.rounding_cash) <= unit * winners + Decimal("0.01")
        assert report.unawarded_cash >= 0
        if not section.rulings:
            assert report.added_cash == 0
        told = sum(m.amount for m in report.messages if m.code.startswith("unawarded"))
        assert abs(told - report.unawarded_cash) <= Decimal("0.01") * len(section.prizes)
        rules = section.rules
        if not (
            rules.based_on or rules.clear_winner_bonus or any(p.on_scores for p in section.prizes)
        ):
            assert abs(float(report.fund_cash) - advertised_total(section)) <= 0.0051


def test_nobody_exceeds_their_limit_and_the_absent_win_nothing(reported):
    for section, report in reported:
        lines = {line.id: line for line in report.players}
        for player in section.players:
            limit = section.limit_of(player)
            assert limit is None or lines[player.id].min_cash <= limit
            if not section.may_win(player) and not section.rulings:
                assert lines[player.id].status == "out"


def test_a_limit_that_does_not_bind_changes_nothing(reported):
    rng = random.Random(0)
    for section, report in reported:
        if section.rulings:
            report = prize_report(section := section.changed(rulings=()))
        awarder = Awarder(section)
        totals = awards_of(awarder).totals

        def just_out_of_reach(player, totals=totals, awarder=awarder):
            return totals.get(player.id, 0) // (100 * awarder.fund.units_per_cent) + 2

        players = [
            p.changed(limit=just_out_of_reach(p))
            if awarder.section.limit_of(p) is None and rng.random() < 0.6
            else p
            for p in section.players
        ]
        assert cash(prize_report(section.changed(players=players))) == cash(report)


def test_the_order_of_players_and_lists_changes_no_cash(reported):
    rng = random.Random(0)
    for section, report in reported:
        shuffled = section.changed(
            **{
                field: rng.sample(getattr(section, field), len(getattr(section, field)))
                for field in ("players", "prizes", "games")
            }
        )
        assert cash(prize_report(shuffled)) == cash(report), section


def test_every_award_is_explained_and_each_trophy_goes_once(reported):
    for _, report in reported:
        for line in report.players:
            assert (line.status == "won") == bool(line.min_cash or line.trophies)
            assert line.min_cash == line.max_cash == line.safe_cash
            if line.status == "won":
                assert line.summary
                assert line.explanation
        held = Counter(trophy for line in report.players for trophy in line.trophies)
        assert held == Counter(p.trophy for p in report.prizes if p.trophy and p.status == "won")


def test_sections_and_reports_survive_json(reported):
    for section, report in reported[::4]:
        assert Section.parse(section.to_json()) == section
        assert Report.model_validate(report.to_json()).to_json() == report.to_json()
