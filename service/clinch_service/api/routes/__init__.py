"""One file for each subject."""

from clinch_service.api.routes import (
    all_awards,
    archives,
    computer,
    contests,
    edits,
    event_prizes,
    exports,
    imports,
    invitations,
    live,
    locking,
    monitoring,
    overview,
    pages,
    payouts,
    prize_giving,
    prizes,
    publishing,
    reports,
    results,
    search,
    sections,
    setups,
    signin,
    teams,
    tiebreaks,
    tournaments,
    watches,
)

# The busiest first, since routes are tried in order.
_PRIZES = (prizes, setups, event_prizes, tiebreaks)
_SECTIONS = (results, reports, live, sections, locking, payouts, *_PRIZES, edits)
_TOURNAMENTS = (tournaments, contests, teams, overview, invitations)
_FILES = (imports, watches, exports, archives)
_CLOSING = (all_awards, prize_giving)
_SERVICE = (publishing, computer, pages, signin, monitoring)
ROUTERS = [x.router for x in (*_SECTIONS, search, *_TOURNAMENTS, *_FILES, *_CLOSING, *_SERVICE)]
