"""Walks the OpenAPI document. A new route is taken for the director's unless it is listed here."""

import io
import itertools
import re
import zipfile

import pytest
from fastapi.routing import iter_route_contexts

from clinch_service.exports import COLUMNS, FORMATS, KINDS
from clinch_service.system.page_files import static_folder
from clinch_service.web.app import create_app
from tests.service.access.people import Invited, bearer, open_socket
from tests.service.running import answer, news
from tests.service.small import Small, section_file

SECTION, TOURNAMENT = "/api/sections/{section}", "/api/tournaments/{tournament}"
PUBLIC = {
    "GET /api/session",
    "POST /api/session",
    "DELETE /api/session",
    "GET /api/export-options",
    "GET /api/tournaments",
    *(f"GET {TOURNAMENT}{end}" for end in ("", "/live", "/players", "/qr.svg", "/export")),
    f"GET {TOURNAMENT}/contests",
    f"GET {TOURNAMENT}/teams/of/{{section}}/{{player}}",
    *(f"GET {SECTION}{end}" for end in ("/report", "/export")),
    f"POST {SECTION}/what-if",
}
CLERKS = {
    f"GET {SECTION}/boards",
    f"GET {SECTION}/events",
    f"PUT {SECTION}/rounds/{{round}}/boards/{{board}}/result",
}
ANY_DIRECTORS = {
    "POST /api/split",
    "POST /api/announcement",
    "GET /api/setups",
    "POST /api/setups",
    "DELETE /api/setups/{setup}",
    "GET /api/watchable",
    "GET /api/publishing",
    "GET /api/computer",
}
OWNERS = {"POST /api/tournaments", "POST /api/archives"}
OWNERS |= {"PUT /api/publishing", "DELETE /api/publishing"}
OWNERS |= {"PUT /api/computer/hall", "GET /api/computer/backups"}
OWNERS |= {f"POST /api/computer/{each}" for each in ("folder", "backups", "restore", "quit")}
PAGES = {
    *("/", "/director", "/signin", "/healthz", "/metrics", "/docs", "/openapi.json"),
    *("/display", "/display/{tournament}", "/watch", "/watch/{tournament}"),
    static_folder() + "/{path:path}",
}
SOCKETS = {f"{SECTION}/live", f"{TOURNAMENT}/live"}
STRANGERS = {
    "the public": (PUBLIC, 401),
    "a wrong key": (PUBLIC, 401),
    "a revoked director": (PUBLIC, 401),
    "a clerk": (PUBLIC | CLERKS, 403),
    "another tournament's clerk": (PUBLIC, 403),
    "another tournament's director": (PUBLIC | ANY_DIRECTORS, 403),
}
SECRETS = ("PrivateContact", "PrivateMember", "PrivateCheque", "PrivateReason", "PrivateVoid")
SECRETS += ("PrivateClerk", "PrivateSetup", "7654.32", "13.57")
PRIVATE_FIELDS = re.compile(
    r'"(limit|age|grade|tags|contact|member_id|payments|paid|key_hash|link|tax_threshold)":'
)


class Event:
    """A tournament with something in every private field, and one section in each public view."""

    def __init__(self, service, watch_folder):
        self.service = service
        self.small = small = Small(service)
        private = {"contact": "PrivateContact", "member_id": "PrivateMember", "limit": "7654.32"}
        small.do("PATCH", "/players/1", age=77, grade=9, **private)
        small.do("PATCH", public_view="everything")
        small.enter(1, "1-0")
        payment = {"player": 1, "amount": "13.57", "method": "cheque", "cheque": "PrivateCheque"}
        small.do("POST", "/payments", **payment, reason="PrivateReason")
        voided = small.do("POST", "/payments", **payment, reason="PrivateReason")["id"]
        small.do("POST", f"/payments/{voided}/void", reason="PrivateVoid")
        players = [{"id": 1, "name": "Player 1", "score": "1", **private}]
        finished = section_file(players=players, games=[], fully_paired=True)
        self.sections = [small.id, service.section(small.tournament, finished)]

        director = self.invited("director")
        saved = {"name": "PrivateSetup", "setup": {"prizes": section_file()["prizes"]}}
        (watch_folder / "walked.json").write_text("{")
        watch = service.api.post(f"{small.tournament_path}/watches", json={"path": "walked.json"})
        setup = service.public.post("/api/setups", json=saved, headers=director.headers)
        self.ids = {
            "tournament": small.tournament,
            "section": small.id,
            "round": 5,
            "invitation": director.made["id"],
            "watch": answer(watch)["id"],
            "setup": answer(setup)["id"],
        }
        self.director = director.headers
        self.other = service.tournament()
        revoked = self.invited("director")
        answer(service.api.delete(revoked.path))
        self.headers = {
            "the public": {},
            "a wrong key": bearer("not-a-key"),
            "a revoked director": revoked.headers,
            "a clerk": self.invited("clerk").headers,
            "another tournament's clerk": Invited(service, self.other, "clerk").headers,
            "another tournament's director": Invited(service, self.other, "director").headers,
        }
        paths = answer(service.public.get("/openapi.json"))["paths"]
        self.routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}

    def invited(self, role):
        return Invited(self.service, self.small.tournament, role, "PrivateClerk")

    def send(self, route, headers, params=None, **ids):
        method, path = route.split()
        path = re.sub(r"{(\w+)}", lambda name: str((self.ids | ids).get(name[1], 1)), path)
        body = None if method == "GET" else {"results": {"2": "1-0"}}
        return self.service.public.request(method, path, headers=headers, params=params, json=body)

    def all_that_is_read(self, headers, routes):
        """Every answer to a read, by route and query."""
        columns = ",".join(column["key"] for column in COLUMNS)
        exports = [{"kind": kind, "format": "json"} for kind in KINDS]
        exports += [{"kind": "standings", "format": each, "columns": columns} for each in FORMATS]
        read = {}
        for route, section in itertools.product(sorted(routes), self.sections):
            reads = route.startswith("GET") or route.endswith("/what-if")
            if reads and ("{section}" in route or section == self.small.id):
                for query in exports if route.endswith("/export") else [{"q": "player"}]:
                    response = self.send(route, headers, query, section=section)
                    read[route, section, str(query)] = text_of(response)
        for path in SOCKETS:
            with open_socket(self.service, path.format(**self.ids), headers) as socket:
                count = 1 if "section" in path else 1 + len(self.sections)
                read[path, "", ""] = "".join(sorted(news(socket) for _ in range(count)))
        return read

    def state(self):
        kept = (f"GET {SECTION}/events", f"GET {TOURNAMENT}", f"GET {TOURNAMENT}/invitations")
        state = [answer(self.send(route, self.director)) for route in (*kept, "GET /api/setups")]
        # The revision moves by itself, as the watched file is read.
        del state[1]["revision"]
        return state, [watch["id"] for watch in self.small.overview()["watches"]]


def text_of(response):
    if not zipfile.is_zipfile(packed := io.BytesIO(response.content)):
        return response.text
    with zipfile.ZipFile(packed) as book:
        return "".join(book.read(name).decode() for name in book.namelist() if "xl/" in name)


@pytest.fixture(scope="module")
def event(service, watch_folder):
    return Event(service, watch_folder)


def test_the_document_leaves_out_only_pages_and_sockets(event):
    assert event.routes >= PUBLIC | CLERKS | ANY_DIRECTORS | OWNERS
    for route in iter_route_contexts(create_app(None).routes):
        if route.path in PAGES:
            assert route.methods <= {"GET", "HEAD"}
        elif route.methods:
            assert {f"{method} {route.path_format}" for method in route.methods} <= event.routes
        else:
            assert route.original_route.path in {*SOCKETS, "/static", "/docs/static"}


@pytest.mark.parametrize("who", STRANGERS)
def test_every_other_route_refuses(event, who):
    allowed, status = STRANGERS[who]
    before = event.state()
    answers = {r: event.send(r, event.headers[who]).status_code for r in event.routes - allowed}
    assert answers == dict.fromkeys(answers, status)
    assert event.state() == before


def test_an_invited_director_is_refused_only_what_is_the_owners(service, watch_folder):
    event = Event(service, watch_folder)
    director = event.invited("director").headers
    routes = sorted(event.routes - {"POST /api/session"})
    assert {r for r in routes if event.send(r, director).status_code in (401, 403)} == OWNERS


def test_a_director_cannot_reach_into_another_tournament_through_their_own(event):
    before, headers = event.state(), event.headers["another tournament's director"]
    for route in event.routes:
        if re.search("{(invitation|watch|setup)}", route):
            assert event.send(route, headers, tournament=event.other).status_code == 404, route
    assert event.state() == before


def test_the_director_reads_all_that_the_others_must_not(event):
    read = "".join(event.all_that_is_read(event.director, event.routes).values())
    assert [secret for secret in SECRETS if secret not in read] == []


@pytest.mark.parametrize("who", ["the public", "a clerk", "another tournament's director"])
def test_no_private_field_is_read(event, who):
    routes = STRANGERS[who][0] - {"GET /api/session"}
    for where, text in event.all_that_is_read(event.headers[who], routes).items():
        assert [each for each in SECRETS if each in text.replace(",", "")] == [], where
        assert not PRIVATE_FIELDS.search(text), where
