"""The published copy of the public pages: where it is kept, and how that is going."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from clinch import InputError
from clinch.section.record import Record
from clinch_service.api.guards import Director, Owner, own_computer
from clinch_service.api.parameters import TheService
from clinch_service.publishing.plan import checked_plan
from clinch_service.publishing.publisher import Publisher
from clinch_service.publishing.sender import State
from clinch_service.refusals import Refusal

router = APIRouter(prefix="/api/publishing", tags=["publishing"])

_Text = Annotated[str, Field(max_length=1000)]


class NewPlan(Record):
    """Without a `password`, the one that is held for the same server and user stays."""

    target: _Text
    user: _Text | None = None
    password: _Text | None = None
    host_key: _Text | None = None
    public_url: _Text | None = None
    short_names: bool = False


class ShownPlan(TypedDict):
    target: str
    user: str | None
    host_key: str | None
    public_url: str | None
    short_names: bool


class Publishing(TypedDict):
    """`plan`, `problem` and `offered_host_key` are null for anyone but the owner."""

    state: State
    published_at: datetime | None
    may_change: bool
    plan: ShownPlan | None
    problem: str | None
    offered_host_key: str | None


@router.get("")
async def read_publishing(grant: Director, service: TheService) -> Publishing:
    return _described(service.publisher, owner=grant.role == "owner")


@router.put("")
async def start_publishing(
    request: Request, body: NewPlan, _: Owner, service: TheService
) -> Publishing:
    if service.settings.workers > 1:
        raise Refusal("several_workers", "Publishing needs a service that has one worker.")
    plan, held = checked_plan(**dict(body)), service.publisher.plan
    if service.settings.computer and plan.uses_own_files:
        await own_computer(request)
    if held and not plan.password and held.account == plan.account:
        plan = replace(plan, password=held.password)
    if plan.kind != "folder" and not plan.password and "key_file" not in plan.options:
        raise InputError("is needed to sign in there", "password")
    service.publisher.change(plan)
    return _described(service.publisher, owner=True)


@router.delete("")
async def stop_publishing(_: Owner, service: TheService, remove: bool = False) -> Publishing:
    """The copy stays and says that it has stopped. With `remove`, its results are taken down."""
    service.publisher.change(None, remove=remove)
    return _described(service.publisher, owner=True)


def _described(publisher: Publisher, *, owner: bool) -> Publishing:
    plan, sender = publisher.plan, publisher.sender
    told: Publishing = {
        "state": publisher.state,
        "published_at": sender.published_at if sender else None,
        "may_change": owner,
        "plan": None,
        "problem": sender.problem if sender and owner else None,
        "offered_host_key": sender.offered_host_key if sender and plan and owner else None,
    }
    if plan and owner:
        told["plan"] = {
            "target": plan.target,
            "user": plan.user,
            "host_key": plan.host_key,
            "public_url": plan.public_url,
            "short_names": plan.short_names,
        }
    return told
