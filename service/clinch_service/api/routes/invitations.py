"""Inviting a tournament's clerks and directors, and revoking their keys."""

import base64
import hmac
import logging
from typing import Literal

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from clinch.section.record import Record
from clinch.section.values import Name
from clinch_service.access import grants
from clinch_service.access.grants import Grant
from clinch_service.access.qr import qr_data_uri
from clinch_service.api.callers import key_of
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.parameters import Id, TheService
from clinch_service.refusals import not_found
from clinch_service.store.log import Transaction
from clinch_service.store.tables import new_id
from clinch_service.store.writer import Revised

log = logging.getLogger(__name__)
router = APIRouter(prefix="/api/tournaments/{tournament}/invitations", tags=["access"])


class Invitation(Record):
    name: Name
    role: Literal["clerk", "director"]


class Invited(TypedDict):
    """`qr` is the link as a `data:` image."""

    id: str
    link: str
    qr: str


class Invitations(TypedDict):
    invitations: list[grants.ListedInvitation]


@router.post("", status_code=201)
async def invite(
    request: Request, tournament: Id, body: Invitation, writer: DirectorWrites, service: TheService
) -> Invited:
    async def work(transaction: Transaction) -> dict[str, str]:
        await transaction.revise(tournament)
        grant, seed = Grant(new_id(), body.name, body.role, tournament), grants.new_key()
        await grants.invite(transaction.connection, grant, _key_from(seed, request))
        return {"id": grant.id, "seed": seed}

    made = await writer.run(work)
    log.info("Invited", extra={"grant": made["id"], "role": body.role, "who": writer.who})
    link = service.hub.address.sign_in(_key_from(made["seed"], request))
    return {"id": made["id"], "link": link, "qr": qr_data_uri(link)}


@router.get("")
async def list_invitations(tournament: Id, _: Director, service: TheService) -> Invitations:
    await service.store.tournament(tournament)
    async with service.store.reading() as connection:
        return {"invitations": await grants.invitations(connection, tournament)}


@router.delete("/{invitation}")
async def revoke(tournament: Id, invitation: Id, writer: DirectorWrites) -> Revised:
    async def work(transaction: Transaction) -> Revised:
        revision = await transaction.revise(tournament)
        if not await grants.revoke(transaction.connection, invitation, tournament):
            raise not_found("such invitation")
        return {"revision": revision}

    answer = await writer.run(work)
    log.info("Revoked", extra={"grant": invitation, "who": writer.who})
    return answer


def _key_from(seed: str, request: Request) -> str:
    """A retry must get the same link, but the answer that is stored for it must not hold the key.

    So it holds a seed, which gives the key only together with the inviter's own.
    """
    mixed = hmac.digest((key_of(request) or "").encode(), seed.encode(), "sha256")
    return base64.urlsafe_b64encode(mixed[:24]).decode()
