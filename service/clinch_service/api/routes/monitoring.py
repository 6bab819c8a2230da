"""For a load balancer and for Prometheus."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from clinch_service.access.address import is_loopback
from clinch_service.api.callers import address_of
from clinch_service.api.guards import Caller
from clinch_service.api.parameters import TheService
from clinch_service.monitoring import metrics
from clinch_service.refusals import Refusal
from clinch_service.store.health import check_health

router = APIRouter(include_in_schema=False)


@router.get("/healthz")
async def health(service: TheService) -> dict[str, str]:
    await check_health(service.store)
    return {"status": "ok"}


@router.get("/metrics")
async def scrape(request: Request, grant: Caller) -> Response:
    if not is_loopback(address_of(request)) and not (grant and grant.role == "owner"):
        raise Refusal("forbidden", "Metrics are for the service's own machine, and its owner.")
    return Response(metrics.scrape(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
