"""The types of path and query parameters."""

from typing import Annotated

from pydantic import AfterValidator, Field

from clinch_service.refusals import not_found


def checked_id(text: str) -> str:
    """Keeps from the database what could not be an id, and what PostgreSQL would choke on."""
    if not (text.isascii() and text.isalnum()):
        raise not_found("such id")
    return text


Id = Annotated[str, AfterValidator(checked_id)]
Serial = Annotated[int, Field(ge=0, lt=2**31)]
"""A version, or any other number that counts up in an integer column."""
