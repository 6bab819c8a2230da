"""What the shapes of the API's answers are made of.

A shape is a TypedDict beside the function that builds it. mypy holds the two together, the OpenAPI
document shows it, and the tests check every answer against that document.
"""

from typing import Annotated, Any

from pydantic import GetPydanticSchema, TypeAdapter

# Pydantic cannot read the standard library's before Python 3.12.
from typing_extensions import TypedDict

from clinch import PrizeSetup, Section


def described_as(shape: Any) -> GetPydanticSchema:
    """An annotation that changes only what the OpenAPI document says of a value."""
    return GetPydanticSchema(
        get_pydantic_json_schema=lambda _, handler: handler(TypeAdapter(shape).core_schema)
    )


SectionFile = Annotated[dict[str, Any], described_as(Section)]
SetupFile = Annotated[dict[str, Any], described_as(PrizeSetup)]


class Notice(TypedDict):
    """A stable code for programs, and a sentence for people."""

    code: str
    text: str
