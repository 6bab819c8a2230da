"""One file for each subject."""

from clinch_service.api.routes import (
    archives,
    contests,
    edits,
    exports,
    imports,
    invitations,
    live,
    locking,
    monitoring,
    overview,
    pages,
    payouts,
    prizes,
    reports,
    results,
    sections,
    signin,
    tournaments,
)

# The busiest first, since routes are tried in order.
_SECTIONS = (results, reports, live, sections, locking, payouts, prizes, edits)
_TOURNAMENTS = (tournaments, contests, overview, imports, exports, archives, invitations)
ROUTERS = [each.router for each in (*_SECTIONS, *_TOURNAMENTS, pages, signin, monitoring)]
