"""Stored data leaves out its defaults, so changing one would rewrite history."""

from decimal import Decimal

from pydantic import BaseModel, Field

from tests.releases.defaults import of_models, stored_defaults
from tests.releases.make import HERE

PINS = HERE / "defaults.txt"


def pinned():
    return {line for line in PINS.read_text("utf-8").splitlines() if not line.startswith("#")}


def test_no_stored_default_has_changed():
    changed = sorted(pinned() - stored_defaults())
    assert not changed, "What is stored relies on these:\n" + "\n".join(changed)


def test_every_stored_default_is_pinned():
    named = {line.partition(" = ")[0] for line in pinned()}
    new = sorted(line for line in stored_defaults() if line.partition(" = ")[0] not in named)
    assert not new, f"Add these lines to {PINS}:\n" + "\n".join(new)


def test_defaults_are_found_however_deep_they_lie():
    class Inner(BaseModel):
        count: int = 1
        amount: Decimal = Decimal("0.5")

    class Deep(BaseModel):
        tags: list[str] = Field(default_factory=lambda: ["Club"])

    class Outer(BaseModel):
        inner: Inner = Inner(count=2)
        deep: dict[str, tuple[Deep | None, ...]]

    assert of_models(Outer | None) == {
        'Outer.inner = {"count": 2}',
        "Inner.count = 1",
        'Inner.amount = "0.5"',
        'Deep.tags = ["Club"]',
    }
