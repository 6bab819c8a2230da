"""What in a section needs the director, the most pressing first."""

from clinch import Report
from clinch.report.words import counted
from clinch_service.ledger.accounts import accounts
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import auto_lock_waits, changed_since_lock, rounds_obstacle
from clinch_service.ledger.notes import unread
from clinch_service.ledger.shapes import Notice


def attention(ledger: Ledger, report: Report, setbacks: int) -> list[Notice]:
    listed, changed = accounts(ledger, report), changed_since_lock(ledger)
    one, many = ("team", "teams") if ledger.contest else ("player", "players")
    overpaid = sum(each.has_too_much for each in listed)
    at_risk = sum(bool(each.at_risk) and not each.has_too_much for each in listed)
    to_pay = sum(bool(each.payable or each.trophies_due) for each in listed)
    notes = len(unread(ledger, report))
    undone = counted(setbacks, "clinch or safe amount was", "clinches or safe amounts were")
    checks: dict[str, tuple[object, str]] = {
        "setbacks": (setbacks, f"{undone} undone"),
        "overpaid": (overpaid, counted(overpaid, f"{one} was", f"{many} were") + " overpaid"),
        "at_risk": (
            at_risk,
            counted(at_risk, f"{one} has", f"{many} have") + " had more than is safe",
        ),
        "changed_since_lock": (changed, changed or ""),
        "no_players": (not report.players, f"No {many} yet"),
        "no_prizes": (not report.prizes, "No prizes are set"),
        "rounds_unconfirmed": (rounds_obstacle(ledger), "Confirm the number of rounds"),
        "over_limit": (report.state == "over_limit", "More games remain than the clinch limit"),
        "playoff": (report.state == "playoff", "Record the result of the playoff"),
        "notes": (notes and not ledger.locked, f"{counted(notes, 'note')} to read"),
        "auto_lock_waits": (auto_lock_waits(ledger, report), "The auto-lock waits for you"),
        "awaiting_lock": (report.state == "awaiting_lock", "All results are in: review and lock"),
        "to_pay": (to_pay, f"{counted(to_pay, 'winner')} can collect now"),
    }
    return [{"code": code, "text": text} for code, (applies, text) in checks.items() if applies]
