"""Where and how the owner wants the pages published."""

import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import url2pathname

from clinch import InputError
from clinch_service.access.address import is_loopback

_OPTIONS = {"sftp": {"key_file"}, "ftps": {"ca_file"}, "s3": {"endpoint", "region", "ca_file"}}


@dataclass(frozen=True)
class Plan:
    target: str
    """A folder's full path, or a URL without its user and password."""
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    host_key: str | None = None
    """The SHA-256 fingerprint that an SFTP server must have."""
    public_url: str | None = None
    """Where a browser finds the copy. It ends in a slash."""
    short_names: bool = False

    @property
    def kind(self) -> str:
        return self.url.scheme if "://" in self.target else "folder"

    @property
    def url(self) -> SplitResult:
        return urlsplit(self.target)

    @property
    def options(self) -> dict[str, str]:
        pairs = (each.partition("=") for each in self.url.query.split("&") if each)
        return {name: unquote(value) for name, _, value in pairs}

    @property
    def uses_own_files(self) -> bool:
        return self.kind == "folder" or not {"key_file", "ca_file"}.isdisjoint(self.options)

    @property
    def account(self) -> tuple[str | None, ...]:
        """Whom a password is meant for."""
        if self.kind == "folder":
            return ()
        return (
            self.kind,
            self.url.netloc,
            self.user,
            *map(self.options.get, ("endpoint", "key_file")),
        )


def checked_plan(
    target: str,
    *,
    user: str | None = None,
    password: str | None = None,
    host_key: str | None = None,
    public_url: str | None = None,
    short_names: bool = False,
) -> Plan:
    """From what was typed. No error quotes the target, since it may hold a password."""
    public_url = _public_url(public_url) if public_url else None
    # Windows' "Copy as path" puts it in quotes.
    target = target.strip().strip('"')
    if target.startswith("file://"):
        target = _folder(target)
    if "://" not in target:
        if not Path(target).is_absolute() or not target.isprintable():
            raise InputError(
                "should be a folder's full path, or begin with sftp://, ftps:// or s3://", "target"
            )
        return Plan(target, public_url=public_url, short_names=short_names)
    url = _server(target)
    plan = Plan(
        url._replace(netloc=url.netloc.rpartition("@")[2]).geturl(),
        unquote(url.username or "") or user,
        unquote(url.password or "") or password,
        host_key and "SHA256:" + host_key.strip().removeprefix("SHA256:").rstrip("="),
        public_url,
        short_names,
    )
    if plan.options.keys() - _OPTIONS[plan.kind]:
        raise InputError(f"takes only {', '.join(sorted(_OPTIONS[plan.kind]))} after ?", "target")
    if endpoint := plan.options.get("endpoint"):
        found = _split(endpoint, "target")
        local = found.scheme == "http" and is_loopback(found.hostname or "")
        if not (found.scheme == "https" or local) or found.username or found.path.strip("/"):
            raise InputError("should have an endpoint like https://s3.example.org", "target")
    if not plan.user:
        raise InputError("is needed to sign in there", "user")
    return plan


def _folder(address: str) -> str:
    """On Windows, `file://server/share` is a shared folder."""
    path = address.replace("file://localhost/", "file:///", 1).removeprefix("file://")
    shared = sys.platform == "win32" and not path.startswith("/") and path[1:2] != ":"
    return url2pathname(f"//{path}" if shared else path)


def _split(text: str, place: str) -> SplitResult:
    with suppress(ValueError):
        url = urlsplit(text.strip())
        if url.hostname and url.port != 0:
            return url
    raise InputError("is not a whole address, with a server's name", place)


def _server(target: str) -> SplitResult:
    if target.partition("://")[0].lower() not in _OPTIONS:
        cause = "should begin with sftp://, ftps:// or s3://, which keep the password secret"
        raise InputError(cause, "target")
    if any("@" in part for part in target.partition("://")[2].replace("?", "/").split("/")[1:]):
        raise InputError("has a / or ? in its password, so give the password separately", "target")
    if "#" in target:
        raise InputError("has a #, which is written %23", "target")
    return _split(target, "target")


def _public_url(text: str) -> str:
    url = _split(text if "://" in text else f"https://{text}", "public_url")
    if url.scheme not in ("http", "https") or url.username or url.query or url.fragment:
        raise InputError("should be like https://club.example.org/prizes/", "public_url")
    return url.geturl().removesuffix("index.html").rstrip("/") + "/"
