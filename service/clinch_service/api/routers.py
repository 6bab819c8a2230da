"""Every router of this package, the busiest first, since routes are tried in order."""

from clinch_service.api import (
    archives,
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
_FILES = (imports, exports, archives)
ROUTERS = [each.router for each in (*_SECTIONS, tournaments, overview, *_FILES, pages)]
