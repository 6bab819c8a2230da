"""What a socket carries of a report: the winners and what is pending, not the player list."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import NotRequired

from typing_extensions import TypedDict

from clinch.report import PlayerLine, PrizeLine, Report
from clinch.report.model import OpenGame, State
from clinch_service.ledger.shapes import Notice

_NAMED_GAMES = 12
_NAMED_HOLDERS = 12
_NAMED_SURE = 60


class BriefAward(TypedDict):
    id: int
    name: str
    score: Decimal
    cash: Decimal | None
    summary: str | None
    trophies: NotRequired[tuple[str, ...]]
    on_tiebreak: NotRequired[tuple[str, ...]]
    partial: NotRequired[bool]
    barring: NotRequired[bool]
    sure_cash: NotRequired[Decimal]
    sure_of: NotRequired[str]
    sure_reason: NotRequired[str]


class Holders(TypedDict):
    """An award by score that many have. Those with nothing else are then left out of `awards`."""

    trophy: str
    holders: int


class Named(TypedDict):
    id: int
    name: str


class PendingPrize(TypedDict):
    label: str
    amount: NotRequired[Decimal | None]
    trophy: NotRequired[str | None]


class BriefGame(TypedDict):
    board: int
    white: str
    black: str
    round: NotRequired[int]
    game: NotRequired[int]
    postponed: NotRequired[bool]
    colours: NotRequired[bool]
    board_assigned: NotRequired[bool]


class Heading(TypedDict):
    name: str
    state: State
    banner: str | None


class Brief(Heading, total=False):
    round: int
    rounds: int | None
    games_per_round: int
    currency: str
    remaining_games: int
    exact: bool
    no_prizes: bool
    held_back: bool
    awards: list[BriefAward]
    sure: list[BriefAward]
    sure_unnamed: int
    by_score: list[Holders]
    playoff: list[Named]
    pending: list[PendingPrize]
    open_boards: list[int]
    games: list[BriefGame]
    messages: list[Notice]


def brief(report: Report) -> Brief:
    """`report` is a reader's view, so whatever it hides stays hidden."""
    heading: Brief = {"name": report.name, "state": report.state, "banner": report.banner}
    if "players" not in report.model_fields_set:
        return heading
    names = {line.id: line.name for line in report.players}
    clinched: defaultdict[int, list[str]] = defaultdict(list)
    for prize in report.prizes:
        for winner in prize.winners if prize.kind == "cash" else ():
            clinched[winner].append(prize.label)
    # A place's own trophy can have the name of an award by score.
    placed = {winner for prize in report.prizes if not prize.by_score for winner in prize.winners}
    counted = _widely_held(report)
    numbered = (g for g in report.open_games if g.round == report.round and not g.board_assigned)
    awarded = {
        line.id
        for line in report.players
        if set(line.trophies) - counted.keys() or line.id in placed or line.certain_cash
    }
    told: Brief = {
        **heading,
        "round": report.round,
        "rounds": report.rounds,
        "remaining_games": report.remaining_games,
        "exact": report.exact,
        "awards": [_award(x, clinched[x.id]) for x in report.players if x.id in awarded],
        "pending": [_pending(prize) for prize in report.prizes if prize.status == "pending"],
        "open_boards": list(dict.fromkeys(game.board for game in numbered)),
        "games": [_game(game, names, report) for game in report.open_games[:_NAMED_GAMES]],
        "messages": [
            {"code": message.code, "text": message.text}
            for message in report.messages
            if message.audience == "everyone"
        ],
    }
    sure = [x for x in report.players if (x.sure_cash or x.sure_of) and x.id not in awarded]
    if sure:
        told["sure"] = [_award(line, []) for line in sure[:_NAMED_SURE]]
    if sure[_NAMED_SURE:]:
        told["sure_unnamed"] = len(sure) - _NAMED_SURE
    if report.games_per_round > 1:
        told["games_per_round"] = report.games_per_round
    if report.currency:
        told["currency"] = report.currency
    if not report.prizes:
        told["no_prizes"] = True
    if counted:
        told["by_score"] = [{"trophy": name, "holders": count} for name, count in counted.items()]
    if report.playoff:
        told["playoff"] = [{"id": each, "name": names[each]} for each in report.playoff]
    return told


def held_brief(held: Report, usual: Brief) -> Brief:
    """The hall still sees which games are running, though the report lacks their players."""
    return {
        **brief(held),
        "held_back": True,
        "open_boards": usual["open_boards"],
        "games": usual["games"],
    }


def _widely_held(report: Report) -> dict[str, int]:
    """The awards by score with too many holders to name."""
    held = Counter(name for line in report.players for name in set(line.trophies))
    by_score = [prize.trophy for prize in report.prizes if prize.trophy and prize.by_score]
    return {name: held[name] for name in by_score if held[name] > _NAMED_HOLDERS}


def _award(line: PlayerLine, prizes: list[str]) -> BriefAward:
    cash = line.min_cash if line.min_cash == line.max_cash else None
    award: BriefAward = {
        "id": line.id,
        "name": line.name,
        "score": line.score,
        "cash": cash,
        "summary": line.summary or ", ".join(prizes) or None,
    }
    if line.trophies:
        award["trophies"] = line.trophies
    if line.on_tiebreak:
        award["on_tiebreak"] = line.on_tiebreak
    if line.status == "pending":
        award["partial"] = True
    if line.barring or (cash and line.safe_cash != cash):
        award["barring"] = True
    if line.sure_cash and cash is None:
        award["sure_cash"] = line.sure_cash
    if line.sure_of:
        award["sure_of"] = line.sure_of
    if line.sure_reason:
        award["sure_reason"] = line.sure_reason
    return award


def _pending(prize: PrizeLine) -> PendingPrize:
    if prize.kind == "cash":
        return {"label": prize.label, "amount": prize.amount}
    return {"label": prize.label, "trophy": prize.trophy}


def _game(game: OpenGame, names: dict[int, str], report: Report) -> BriefGame:
    told = BriefGame(board=game.board, white=names[game.white], black=names[game.black])
    if game.round != report.round:
        told["round"] = game.round
    if report.games_per_round > 1:
        told["game"] = game.game
    if game.postponed:
        told["postponed"] = True
    if not game.colours:
        told["colours"] = False
    if game.board_assigned:
        told["board_assigned"] = True
    return told
