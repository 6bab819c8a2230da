"""What everyone may read of a prize limit: that one applied, with no amount and no name."""

import re

from clinch.report.model import Message

PASSED_ON = "Money that a prize limit withheld is added (rule 32C6)."
UNAWARDED = Message.public(
    "unawarded_limit",
    "UNAWARDED - some prize money: a prize limit applied, and this section's rules give it to no "
    "other player. The director decides where it goes.",
    amount=None,
)

_PASSED_ON_IN_0_1 = re.compile(r"[\d,.…]+ is added from what a prize limit withheld from ")


def without_figures(explanation: tuple[str, ...]) -> tuple[str, ...]:
    """Locked awards are stored with their text, and that of release 0.1 gave the figures."""
    return tuple(PASSED_ON if _PASSED_ON_IN_0_1.match(step) else step for step in explanation)
