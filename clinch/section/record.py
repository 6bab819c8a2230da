"""The base of everything in a section file: frozen, strict about keys, plain about errors."""

import difflib
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError, model_validator

from clinch.errors import InputError
from clinch.section.plain_words import cause_in


def _stop_at_the_first_fault(schema: object) -> None:
    """Only the first is told, and collecting one for each entry of a long list takes gigabytes."""
    if isinstance(schema, dict):
        if schema.get("type") in ("list", "tuple"):
            schema["fail_fast"] = True
        for part in schema.values():
            _stop_at_the_first_fault(part)


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        schema = handler(source)
        _stop_at_the_first_fault(schema)
        return schema

    @classmethod
    def parse(cls, data: object) -> Self:
        """Check decoded JSON. Raises InputError, naming the field and the cause."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise input_error(error.errors()[0]) from None

    def changed(self, **fields: object) -> Self:
        """A copy with these fields replaced, checked again as a whole."""
        try:
            return self.model_validate({**dict(self), **fields})
        except ValidationError as failure:
            detail = failure.errors()[0]
        error = input_error(detail)
        # A clash between its parts names them in its cause. Nobody wrote the copy out, so their
        # position in its lists would help nobody.
        clash = not detail["loc"] and "[" in error.place
        raise InputError(error.cause, error.place, shown="") if clash else error

    def to_json(self) -> dict[str, Any]:
        """JSON data that `parse` reads back to an equal value."""
        return self.model_dump(mode="json", exclude_defaults=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        known = cls.__pydantic_fields__.keys()
        if isinstance(data, dict) and not data.keys() <= known:
            key = next(str(key) for key in data if key not in known)[:60]
            close = difflib.get_close_matches(key.lower(), known, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(known)}"
            raise InputError(f"unknown key; {hint}", ascii(key)[1:-1])
        return data

    @model_validator(mode="before")
    @classmethod
    def _nothing_is_the_default(cls, data: object) -> object:
        """Programs write null, and forms a blank, for an optional field that has no value."""
        if not isinstance(data, dict) or not any(map(_is_blank, data.values())):
            return data
        given = dict(data)
        for key, value in data.items():
            field = cls.__pydantic_fields__.get(key)
            if field is None or field.is_required():
                continue
            if field.default is None and _is_blank(value):
                given[key] = None
            elif field.default is not None and value is None:
                del given[key]
        return given


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def input_error(detail: Any) -> InputError:
    """One of pydantic's error details, as an error that names a place like `games[3].result`."""
    steps = list(detail["loc"])
    raised = detail.get("ctx", {}).get("error")
    if isinstance(raised, InputError):
        cause = raised.cause
        steps += [raised.place] if raised.place else []
    elif isinstance(raised, Exception):
        cause = str(raised)
    else:
        cause = cause_in(detail)
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return InputError(cause, place.lstrip("."))
