"""A bucket of Amazon's S3, or of any service that speaks its protocol."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

import urllib3
from minio import Minio
from minio.credentials.providers import StaticProvider
from minio.error import MinioException

from clinch_service.publishing.destinations.base import TIMEOUT_SECONDS, Destination, Refused, tls
from clinch_service.publishing.plan import Plan
from clinch_service.system.page_files import FILE_TYPES

_REFUSALS = {
    "InvalidAccessKeyId": "The service does not know that access key.",
    "SignatureDoesNotMatch": "The service did not accept the secret key.",
    "AccessDenied": "That access key may not use the bucket.",
    "NoSuchBucket": "There is no such bucket.",
    "RequestTimeTooSkewed": "The service finds this computer's clock too far out.",
}


@contextmanager
def _refusals() -> Iterator[None]:
    """By the error's text, as the library reads the code only from an `application/xml` answer."""
    try:
        yield
    except MinioException as error:
        for code, sentence in _REFUSALS.items():
            if code in str(error):
                raise Refused(sentence) from None
        raise


class Connection(Destination):
    def __init__(self, plan: Plan) -> None:
        endpoint = urlsplit(plan.options.get("endpoint", "https://s3.amazonaws.com"))
        self._bucket = plan.url.netloc
        self._prefix = f"{unquote(plan.url.path).strip('/')}/".lstrip("/")
        self._pool = urllib3.PoolManager(
            timeout=TIMEOUT_SECONDS, retries=False, ssl_context=tls(plan)
        )
        self._client = Minio(
            endpoint=endpoint.netloc,
            secure=endpoint.scheme == "https",
            region=plan.options.get("region"),
            # These alone: nothing is looked for in the environment or on the network.
            credentials=StaticProvider(plan.user or "", plan.password or ""),
            http_client=self._pool,
        )

    @_refusals()
    def names(self, folder: str) -> set[str]:
        prefix = self._prefix + f"{folder}/".lstrip("/")
        found = self._client.list_objects(bucket_name=self._bucket, prefix=prefix)
        return {PurePosixPath(each.object_name or "").name for each in found}

    def make_folder(self, folder: str) -> None:
        pass

    def write(self, path: str, body: bytes) -> None:
        # Briefly, so that a CDN soon forgets what has been hidden.
        self._put(path, body, seconds=60 if path.endswith(".json") else 86_400)

    def replace(self, path: str, body: bytes) -> None:
        self._put(path, body, seconds=1)

    @_refusals()
    def _put(self, path: str, body: bytes, seconds: int) -> None:
        self._client.put_object(
            bucket_name=self._bucket,
            object_name=self._prefix + path,
            data=io.BytesIO(body),
            length=len(body),
            content_type=FILE_TYPES.get(PurePosixPath(path).suffix, "text/plain"),
            metadata={"Cache-Control": f"max-age={seconds}"},
        )

    @_refusals()
    def remove(self, path: str) -> None:
        self._client.remove_object(bucket_name=self._bucket, object_name=self._prefix + path)

    def close(self) -> None:
        self._pool.clear()
