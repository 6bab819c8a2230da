"""Every router of this package, the busiest first, since routes are tried in order."""

from clinch_service.api import locking, pages, reports, results, sections, tournaments

ROUTERS = [each.router for each in (results, reports, sections, locking, tournaments, pages)]
