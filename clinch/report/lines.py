"""The report's lines for players and prizes, filled in as far as the section's state allows."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from clinch.awards import Awarder
from clinch.masks import bits
from clinch.outcomes.chances import Estimate
from clinch.outcomes.prospects import PrizeProspects, Prospects, Span
from clinch.report.accounts import Account
from clinch.report.assurance import sure_of
from clinch.report.model import PlayerLine, PrizeLine, Scenario
from clinch.report.needs import own_result
from clinch.report.words import Words, ordinal
from clinch.section import Player, Prize, Section, TieRuling
from clinch.section.values import from_cents, from_halves, to_cents, to_halves

Fields = dict[str, Any]


def player_lines(
    awarder: Awarder, fields: Mapping[int, Fields], turn: Mapping[int, int]
) -> list[PlayerLine]:
    """Everyone in the order of the standings. `turn` orders the ties that tiebreaks decided,
    and is negative for those in a playoff."""
    section = awarder.section
    scores = section.scores()
    counted = {
        p.id: scores[p.id] if p.prize_score is None else to_halves(p.prize_score)
        for p in section.players
    }
    players = sorted(
        section.players, key=lambda p: (-counted[p.id], turn.get(p.id, len(scores)), p.number)
    )
    winners = [p for p, known in fields.items() if known["status"] in ("clinched", "won")]
    places = _places(counted.values())
    # Those who are still to play off are not yet winners, but will be ahead.
    playing_off = [player for player, place in turn.items() if place < 0]
    winner_places = _places(counted[player] for player in (*winners, *playing_off))
    for winner in winners:
        place, tied = winner_places[counted[winner]]
        fields[winner]["winner_place"] = f"{place}T" if tied else ordinal(place)
    # Earlier rounds last, so that a player with two open games is shown at the older one.
    boards = {
        player: game.board
        for game in sorted(awarder.open_games, key=lambda game: -game.round)
        for player in (game.white, game.black)
    }

    ruled = {each.player for each in section.rulings if not isinstance(each, TieRuling)}

    lines = []
    for player in players:
        place, tied = places[counted[player.id]]
        limit = section.limit_of(player)
        # Before anything is worked out, it is known who is absent and has no ruling to wait for.
        waiting = section.may_win(player) or player.id in ruled
        known = fields.get(player.id, {"status": "pending" if waiting else "out"})
        if known["status"] == "out" and not section.may_win(player):
            known = {"explanation": [_why_absent(section, player)]} | known
        lines.append(
            PlayerLine.whole(
                id=player.id,
                name=player.name,
                score=from_halves(scores[player.id]),
                pairing_number=player.number,
                rating=player.rating,
                place=f"{place}T" if tied else str(place),
                board=boards.get(player.id),
                withdrawn=player.withdrawn,
                replaced_by=player.replaced_by,
                prize_score=player.prize_score,
                limit=None if limit is None else from_cents(to_cents(limit)),
                age=player.age,
                grade=player.grade,
                contact=player.contact,
                **known,
            )
        )
    return lines


def _why_absent(section: Section, player: Player) -> str:
    if player.replaced_by is not None:
        return "This player entered again, and only their later entry can win a prize."
    if player.withdrawn and not section.rules.include_withdrawn:
        return "A player who withdraws wins no prize in this section."
    return "This player is not eligible for prizes."


def _places(scores: Iterable[int]) -> dict[int, tuple[int, bool]]:
    """For each score, its place and whether that place is shared."""
    places, ahead = {}, 0
    for score, count in sorted(Counter(scores).items(), reverse=True):
        places[score] = (ahead + 1, count > 1)
        ahead += count
    return places


def prospect_fields(prospects: Prospects, words: Words, *, finished: bool) -> Fields:
    certain, possible = prospects.certain_trophies, prospects.possible_trophies
    if not prospects.most and not possible:
        status = "out"
    elif prospects.least == prospects.most and certain == possible:
        status = "won" if finished else "clinched"
    else:
        status = "pending"

    def names(trophies: Iterable[Prize]) -> list[str]:
        return [words.trophy(prize) for prize in sorted(trophies)]

    return {
        "status": status,
        "min_cash": from_cents(prospects.least),
        "max_cash": from_cents(prospects.most),
        "safe_cash": from_cents(prospects.safe),
        "sure_cash": from_cents(prospects.least),
        "sure_of_a_trophy": prospects.sure_of_a_trophy,
        "sure_of": sure_of(words, prospects),
        "barring": prospects.safe < prospects.least,
        "trophies": names(certain),
        "possible_trophies": names(possible - certain),
        "safe_trophies": names(prospects.safe_trophies),
        "scenarios": [
            Scenario(
                result=own_result(points, prospects),
                points=from_halves(points),
                min_cash=from_cents(least),
                max_cash=from_cents(most),
            )
            for points, (least, most) in prospects.by_points.items()
        ],
    }


def estimate_fields(prospects: Prospects, estimate: Estimate) -> Fields:
    def shown(chance: float, possible: object, sure: object) -> float:
        return 1.0 if sure else min(max(round(chance, 3), 0.001), 0.999) if possible else 0.0

    possible, sure = prospects.possible_trophies, prospects.sure_of_a_trophy
    cents = min(max(round(estimate.mean_cents), prospects.least), prospects.most)
    return {
        "chance": shown(estimate.chance, prospects.most or possible, prospects.least or sure),
        "trophy_chance": shown(estimate.trophy_chance, possible, sure),
        "expected_cash": from_cents(cents),
    }


def account_fields(account: Account, words: Words) -> Fields:
    summary = " + ".join(dict.fromkeys(account.headlines))
    if "capped" in account.marks:
        summary += "; a prize limit applied"
    return {
        "ways": account.ways,
        "credited_to": words.labels(account.prizes) or None,
        "marks": tuple(dict.fromkeys(account.marks)),
        "summary": (summary if account.prizes else summary[:1].upper() + summary[1:]) or None,
        "explanation": account.steps,
        "missed": tuple(account.missed.values()),
        "limit_note": account.limit_note,
    }


def prize_lines(
    awarder: Awarder, words: Words, known: Mapping[Prize, PrizeProspects], *, finished: bool
) -> list[PrizeLine]:
    """List by list, with each place's cash and trophy together.

    A prize that is not `known` is pending, with nothing said of who can win it.
    """
    turn = {name: index for index, name in enumerate(words.lists)}
    boards = [game.board or 0 for game in awarder.open_games]
    lines = []
    for prize in sorted(awarder.prizes, key=lambda prize: (turn[prize.list], prize.rank)):
        prospects = known.get(prize, PrizeProspects("pending", frozenset()))
        settled, is_cash = prospects.status == "clinched", prize.kind == "cash"
        cents = awarder.fund.listed_cents(awarder.amount_of(prize)) if is_cash else None
        award = awarder.score_awards.get(prize)
        needed = award and (prospects.needed or Span(0, len(award.eligible)))
        contenders = frozenset() if settled else prospects.contenders
        admits, players = words.lists[prize.list].admits, awarder.players
        outside = {p for p in contenders if is_cash and p in players and not admits(players[p])}
        lines.append(
            PrizeLine.whole(
                **prize._asdict(),
                by_score=award and award.sort,
                least_needed=needed and needed.least,
                most_needed=needed and needed.most,
                status="won" if settled and finished else prospects.status,
                label=words.label(prize),
                amount=None if cents is None else from_cents(cents),
                trophy=None if is_cash else words.trophy(prize),
                winners=sorted(prospects.contenders) if settled else (),
                contenders=[*sorted(contenders - outside), *sorted(outside)],
                outside_class=sorted(outside),
                boards=()
                if settled
                else sorted({boards[game] for game in bits(prospects.games) if game < len(boards)}),
            )
        )
    return lines
