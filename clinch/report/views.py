"""What each audience may see of a report. A field is hidden unless it is listed here."""

from typing import Literal

from clinch.report import banners, limit_words
from clinch.report.model import Message, PlayerLine, PrizeLine, Report, TeamFacts

Audience = Literal["director", "clerk", "everything", "clinched", "nothing"]

_BANNER = {"name", "state", "banner"}
_REPORT = _BANNER | {
    *("remaining_games", "exact", "safe_exact", "round", "rounds", "open_games"),
    *("games_per_round", "currency", "contest", "playoff", "tied_for_first"),
    *("players", "prizes", "tiebreaks", "messages"),
    *("total_cash", "unawarded_cash", "fund_cash", "rounding_cash", "added_cash"),
}
_STANDING = {
    *("id", "name", "score", "prize_score", "status", "pairing_number", "rating"),
    *("place", "board", "withdrawn", "team", "replaced_by", "on_tiebreak", "tiebreaks", "trophies"),
    *("sure_cash", "sure_of_a_trophy", "sure_of", "sure_reason", "barring"),
    *("waits_for", "missed"),
}
_AWARD = _STANDING | {
    *("min_cash", "max_cash", "safe_cash"),
    *("winner_place", "ways", "credited_to", "marks", "summary", "explanation"),
}
_ESTIMATES = {"chance", "trophy_chance", "expected_cash"}
_PROSPECTS = _AWARD | _ESTIMATES | {"possible_trophies", "scenarios", "needs"}
_PRIZE = {
    "list",
    "rank",
    "kind",
    "status",
    "label",
    "amount",
    "trophy",
    "winners",
    "on_tiebreak",
    "by_score",
}
_RACE = _PRIZE | {"contenders", "outside_class", "boards", "least_needed", "most_needed"}
_UNDECIDED_REPORT = {"name", "round", "rounds", "games_per_round", "currency", "fund_cash"}
_UNDECIDED_PLAYER = {
    *("id", "name", "score", "prize_score", "pairing_number", "rating"),
    *("place", "board", "withdrawn", "replaced_by"),
}
_UNDECIDED_PRIZE = {"list", "rank", "kind", "label", "amount", "trophy", "by_score"}


def view(report: Report, audience: Audience) -> Report:
    """The report for a director, a clerk, or the public under a section's public-view setting."""
    if audience == "director":
        return report
    if audience != "clerk":
        report = _unless_in_doubt(report)
    if audience == "nothing":
        return report.showing(_BANNER)
    return report.showing(
        _REPORT,
        players=[_player(player, audience) for player in report.players],
        prizes=[p.showing(_PRIZE if audience == "clinched" else _RACE) for p in report.prizes],
        messages=[_message(each) for each in report.messages if each.audience == "everyone"],
    )


def _unless_in_doubt(report: Report) -> Report:
    """With a score that the rounds cannot give, more games may be running than are known of. So
    the public is told of no winner until it is put right, or the director locks the awards."""
    doubts = [message for message in report.messages if message.code == "scores_impossible"]
    if not doubts or report.state not in ("awaiting_lock", "playoff"):
        return report
    players = sorted(report.players, key=lambda p: (int(p.place.rstrip("T")), p.pairing_number))
    return Report.whole(
        **report.model_dump(include=_UNDECIDED_REPORT),
        state="in_progress",
        banner=banners.WHAT_IF if report.banner == banners.WHAT_IF else banners.IN_PROGRESS,
        contest=report.contest,
        players=list(map(_undecided, players)),
        prizes=[
            PrizeLine.whole(**x.model_dump(include=_UNDECIDED_PRIZE), status="pending", winners=())
            for x in report.prizes
        ],
        messages=doubts,
    )


def _undecided(line: PlayerLine) -> PlayerLine:
    team = line.team and TeamFacts.whole(
        members=[each.model_copy(update={"share": None}) for each in line.team.members]
    )
    shown = line.model_dump(include=_UNDECIDED_PLAYER)
    return PlayerLine.whole(**shown, team=team, status="pending")


def _player(player: PlayerLine, audience: Audience) -> PlayerLine:
    shown = _clinched_part(player) if audience == "clinched" else _PROSPECTS
    return player.showing(shown, explanation=limit_words.without_figures(player.explanation))


def _message(message: Message) -> Message:
    return limit_words.UNAWARDED if message.code == limit_words.UNAWARDED.code else message


def _clinched_part(player: PlayerLine) -> set[str]:
    # A pending player's cash can be clinched while a trophy is not.
    return _AWARD if player.status != "pending" or player.certain_cash else _STANDING
