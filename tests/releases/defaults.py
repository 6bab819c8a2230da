"""The defaults that stored data leaves out, one a line, as `defaults.txt` pins them."""

import json
from typing import get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from clinch import PrizeSetup, Report, Section
from clinch_service.archives.layout import Archive
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.tournament_log import Facts, TournamentEvent

STORED = (Event, TournamentEvent, Facts, PrizeSetup, Report, Archive)
"""The logs with their section files, saved set-ups, locked awards and promises, and archives."""


def stored_defaults():
    return of_models(*STORED) | set(_implied())


def of_models(*annotations):
    """The defaults of these models, and of all that they hold."""
    return {
        _line(f"{model.__name__}.{name}", field.get_default(call_default_factory=True))
        for model in _models(annotations, set())
        for name, field in model.model_fields.items()
        if not field.is_required()
    }


def _models(annotations, found):
    for each in annotations:
        if not (isinstance(each, type) and issubclass(each, BaseModel)):
            _models(get_args(each), found)
        elif each not in found:
            found.add(each)
            _models([field.annotation for field in each.model_fields.values()], found)
    return found


def _implied():
    """What holds where no event has set anything, and what null stands for."""
    untouched = Ledger(id="", tournament="")
    for name in ("public_view", "auto_lock_minutes"):
        yield _line(f"Ledger.{name}", getattr(untouched, name))
    for system in ("swiss", "round_robin"):
        yield _line(f"tiebreaks of a {system}", Section.parse({"system": system}).tiebreaks)


def _line(name, value):
    if isinstance(value, BaseModel):
        # Its own defaults have lines of their own, so a new one does not change this line.
        value = value.model_dump(mode="json", exclude_defaults=True)
    return f"{name} = {json.dumps(to_jsonable_python(value))}"
