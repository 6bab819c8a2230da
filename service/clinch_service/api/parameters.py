"""The types of the routes' parameters."""

from typing import Annotated

from fastapi import Depends
from pydantic import AfterValidator, Field
from starlette.requests import HTTPConnection

from clinch_service.refusals import not_found
from clinch_service.service import Service


def checked_id(text: str) -> str:
    """Keeps from the database what could not be an id, and what PostgreSQL would choke on."""
    if not (text.isascii() and text.isalnum()):
        raise not_found("such id")
    return text


async def service_of(connection: HTTPConnection) -> Service:
    service: Service = connection.state.service
    return service


TheService = Annotated[Service, Depends(service_of)]
Id = Annotated[str, AfterValidator(checked_id)]
Serial = Annotated[int, Field(ge=0, lt=2**31)]
"""A version, or any other number that counts up in an integer column."""
