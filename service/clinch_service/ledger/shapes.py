"""What the shapes of the API's answers are made of.

A shape is a TypedDict beside the function that builds it. mypy holds the two together, the OpenAPI
document shows it, and the tests check every answer against that document.
"""

from typing import Annotated, Any

from pydantic import GetJsonSchemaHandler, GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

# Pydantic cannot read the standard library's before Python 3.12.
from typing_extensions import TypedDict

from clinch import PrizeSetup, Section


def described_as(shape: Any) -> GetPydanticSchema:
    """An annotation that changes only what the OpenAPI document says of a value."""

    def describe(_: object, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        # Unless it is wrapped, the shape is written out in each place and loses its name.
        return handler(core_schema.definitions_schema(TypeAdapter(shape).core_schema, []))

    return GetPydanticSchema(get_pydantic_json_schema=describe)


SectionFile = Annotated[dict[str, Any], described_as(Section)]
SetupFile = Annotated[dict[str, Any], described_as(PrizeSetup)]


class Notice(TypedDict):
    """A stable code for programs, and a sentence for people."""

    code: str
    text: str
