"""Publishing to real servers of each kind."""

import socket
from pathlib import Path
from urllib.parse import quote

import asyncssh
import pytest
from minio.error import InvalidResponseError

from clinch_service.publishing.destinations import Refused, connect, network_failure
from clinch_service.publishing.destinations.s3 import _refusals
from clinch_service.publishing.plan import checked_plan
from tests.publishing import servers
from tests.publishing.reading import PATH, Reader, all_the_data, in_state, publish, reader_of
from tests.publishing.servers import PASSWORD, USER, Link
from tests.service.running import answer
from tests.service.small import Small, eventually

ACCOUNT = {"user": USER, "password": PASSWORD}


def follow_through_an_outage(laptop, small, reader, link, everything):
    reader.until(small.id, version=small.enter(1, "1-0"))
    link.go_silent()
    # Were entry to wait for the link, which stays silent until both are in, this would never end.
    versions = [small.enter(board, "1-0") for board in (2, 3)]
    assert laptop.report(small.id)["version"] == versions[-1]
    assert reader.summaries()[small.id]["message"]["version"] < versions[0]
    link.mend()
    reader.until(small.id, version=versions[-1])
    assert in_state(laptop, "published")["problem"] is None

    small.do("PATCH", public_view="nothing")
    eventually(lambda: "Player" not in everything())
    archive = laptop.api.get(f"{small.tournament_path}/archive")
    assert archive.is_success
    stored = [each.read_bytes() for each in Path(laptop.database).parent.glob("hall.db*")]
    told = [laptop.errors, laptop.api.get(PATH).text, archive.text, everything(), str(stored)]
    assert not any(form in each for each in told for form in (PASSWORD, quote(PASSWORD, safe="")))
    answer(laptop.api.delete(PATH))
    in_state(laptop, "off")
    assert reader.current()["stopped"]


def test_sftp(laptop, tmp_path):
    small, heard = Small(laptop), []
    with servers.sftp_server(tmp_path, heard) as (port, key), Link(port) as link:
        target = f"sftp://{USER}:{quote(PASSWORD, safe='')}@127.0.0.1:{link.port}/www/our%20prizes"
        for trusted, words in ((None, "not been trusted"), ("SHA256:other", "is not the one")):
            publish(laptop, target, host_key=trusted)
            told = in_state(laptop, "failing")
            assert words in told["problem"]
            assert (told["offered_host_key"], heard) == (key, [])
        plain = told["plan"]["target"]
        publish(laptop, plain, user=USER, password="wrong", host_key=key)
        assert "did not accept" in in_state(laptop, "failing")["problem"]
        publish(laptop, target, host_key=key)
        # The password that is held serves for the same server, and for no other.
        publish(laptop, plain, user=USER, host_key=key)
        elsewhere = {"target": f"sftp://127.0.0.1:{port}/", "user": USER}
        assert laptop.api.put(PATH, json=elsewhere).json()["place"] == "password"
        reader = reader_of(tmp_path / "www" / "our prizes")
        follow_through_an_outage(laptop, small, reader, link, lambda: all_the_data(tmp_path))


def test_sftp_with_a_key_file(tmp_path):
    own = asyncssh.generate_private_key("ssh-ed25519")
    own.write_private_key(tmp_path / "key", passphrase=PASSWORD, rounds=1, ignore_few_rounds=True)
    with servers.sftp_server(tmp_path, [], own) as (port, key):
        target = f"sftp://{USER}@127.0.0.1:{port}/~?key_file={tmp_path / 'key'}"
        destination = connect(checked_plan(target, password=PASSWORD, host_key=key))
        assert destination.names("") == {"key"}
        destination.close()
        with pytest.raises(Refused, match="password does not open it"):
            connect(checked_plan(target, password="wrong", host_key=key))


def test_ftps(laptop, tmp_path):
    small, (authority, pem) = Small(laptop), servers.certificate(tmp_path)
    with servers.ftps_server(tmp_path, pem) as port, Link(port) as link:
        target = f"ftps://127.0.0.1:{link.port}/www/prizes"
        misnamed = f"ftps://localhost:{link.port}/?ca_file={authority}"
        for untrusted in (target, misnamed):
            publish(laptop, untrusted, **ACCOUNT)
            assert "certificate is not trusted" in in_state(laptop, "failing")["problem"]
        publish(laptop, f"{target}?ca_file={authority}", user=USER, password="wrong")
        assert "did not accept" in in_state(laptop, "failing")["problem"]
        publish(laptop, f"{target}?ca_file={authority}", **ACCOUNT)
        reader = reader_of(tmp_path / "www" / "prizes")
        follow_through_an_outage(laptop, small, reader, link, lambda: all_the_data(tmp_path))


def test_a_failure_of_the_network_is_told_in_plain_words():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = f"127.0.0.1:{closed.getsockname()[1]}"
        for target in (f"ftps://{server}", f"s3://club?endpoint=https://{server}"):
            with pytest.raises(Exception, match=r"(?i)refused") as failed:
                connect(checked_plan(target, **ACCOUNT)).names("")
            assert "takes no connections" in network_failure(failed.value)
    assert "offline" in network_failure(socket.gaierror(11001, "getaddrinfo failed"))


def test_a_buckets_refusal_is_understood_whatever_its_content_type():
    body = "<Error><Code>SignatureDoesNotMatch</Code></Error>"
    with pytest.raises(Refused, match="secret key"), _refusals():
        raise InvalidResponseError(403, "text/xml", body)


def test_s3(laptop, tmp_path):
    small, (authority, pem) = Small(laptop), servers.certificate(tmp_path)
    with servers.s3_server(pem) as (port, bucket), Link(port) as link:
        query = f"endpoint=https://127.0.0.1:{link.port}&region=us-east-1"
        publish(laptop, f"s3://club/prizes?{query}", **ACCOUNT)
        assert "certificate is not trusted" in in_state(laptop, "failing")["problem"]
        publish(laptop, f"s3://other/prizes?{query}&ca_file={authority}", **ACCOUNT)
        assert in_state(laptop, "failing")["problem"] == "There is no such bucket."
        publish(laptop, f"s3://club/prizes?{query}&ca_file={authority}", **ACCOUNT)

        def everything():
            found = (bucket.keys.get(name) for name in list(bucket.keys) if name.endswith(".json"))
            return "".join(each.value.decode() for each in found if each)

        reader = Reader(lambda path: bucket.keys[f"prizes/{path}"].value)
        follow_through_an_outage(laptop, small, reader, link, everything)
        assert bucket.keys["prizes/index.html"].metadata["Content-Type"].startswith("text/html")
        current = bucket.keys["prizes/clinchboard-files/current.json"]
        assert current.metadata["Cache-Control"] == "max-age=1"
