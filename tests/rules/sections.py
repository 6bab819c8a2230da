"""A tiny vocabulary for writing sections in tests."""

from clinch import Section, prize_report


def player(score, rating=1500, **more):
    return {"score": score, "rating": rating, **more}


def place(*cash, **more):
    return {"name": "Place", "cash": cash, **more}


def under(bound, *cash, **more):
    return {"name": f"U{bound}", "max_rating": bound - 1, "cash": cash, **more}


def band(name, bottom, top, *cash, **more):
    return {"name": name, "min_rating": bottom, "max_rating": top, "cash": cash, **more}


def game(round_, white, black, result=None, **more):
    return {"round": round_, "white": white, "black": black, "result": result, **more}


def ruling(kind, **more):
    return {"kind": kind, "reason": "As announced", **more}


def section(
    players, prizes, *, games=(), byes=(), rulings=(), rounds=None, games_per_round=1, **rules
):
    """Players are numbered from 1, in the order given."""
    named = [{"id": n, "name": f"Player {n}", **each} for n, each in enumerate(players, 1)]
    return Section.parse(
        {
            "players": named,
            "prizes": prizes,
            "games": games,
            "byes": byes,
            "rulings": rulings,
            "rules": rules,
            "games_per_round": games_per_round,
            "rounds": rounds or max((each["round"] for each in games), default=9),
            "fully_paired": True,
        }
    )


def report(*arguments, **more):
    return prize_report(section(*arguments, **more))


def lines(report):
    return {line.id: line for line in report.players}


def cash(report):
    """What each winner gets, without the trailing zeros: {1: "150", 2: "33.34"}."""
    return {p.id: str(p.min_cash).removesuffix(".00") for p in report.players if p.min_cash}


def trophies(report):
    return {line.id: ", ".join(line.trophies) for line in report.players if line.trophies}


def codes(report):
    return [message.code for message in report.messages]


def message(report, code):
    (found,) = [each for each in report.messages if each.code == code]
    return found
