"""Every router of this package, the busiest first, since routes are tried in order."""

from clinch_service.api import (
    edits,
    exports,
    imports,
    locking,
    overview,
    pages,
    payouts,
    prizes,
    reports,
    results,
    sections,
    tournaments,
)

_SECTIONS = (results, reports, sections, locking, payouts, prizes, edits)
ROUTERS = [each.router for each in (*_SECTIONS, tournaments, overview, imports, exports, pages)]
