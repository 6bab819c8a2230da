"""Staff and strangers, as a running service meets them."""

from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.service.running import answer, client_of, news


class Invited:
    def __init__(self, service, tournament, role, name="Staff 1"):
        invitations = f"/api/tournaments/{tournament}/invitations"
        self.made = answer(service.api.post(invitations, json={"name": name, "role": role}))
        self.key = key_in(self.made["link"])
        self.headers = bearer(self.key)
        self.path = f"{invitations}/{self.made['id']}"


def key_in(link):
    return link.partition("key=")[2]


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@contextmanager
def browser(service, link=None):
    """A client that keeps cookies, and has followed the link."""
    with client_of(service) as client:
        if link:
            client.get(f"/signin?key={key_in(link)}")
        yield client


def cookie_of(service):
    return f"clinchboard-{service.port}"


def role_of(client, **options):
    return answer(client.get("/api/session", **options))["role"]


def open_socket(service, path, headers=None, **options):
    address = f"ws://127.0.0.1:{service.port}{path}"
    return connect(address, additional_headers=headers, proxy=None, **options)


def until_closed(socket):
    """The messages that are still to come, and the close code."""
    heard = []
    with pytest.raises(ConnectionClosed) as closed:
        heard.extend(iter(lambda: news(socket), None))
    return heard, closed.value.rcvd.code
