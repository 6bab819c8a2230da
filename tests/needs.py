"""Things outside the project that some tests need."""

from pathlib import Path
from typing import NoReturn

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def missing(reason) -> NoReturn:
    pytest.skip(reason)
