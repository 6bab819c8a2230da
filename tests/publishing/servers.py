"""Real servers of each kind on loopback. Each keeps its files where a test can read them."""

import asyncio
import logging
import socket
import threading
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

USER, PASSWORD = "club", "a/secret#of+the@club"


@contextmanager
def _running(serve, stop):
    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop()
        thread.join(10)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Web(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def web_server(folder):
    """As plain as they come. Gives its address."""
    server = _Web(("127.0.0.1", 0), partial(_Quiet, directory=folder))
    with server, _running(partial(server.serve_forever, 0.05), server.shutdown):
        yield f"http://127.0.0.1:{server.server_port}"


def certificate(folder, name="127.0.0.1"):
    """The files of a new authority, and of a server's certificate and key from it."""
    import trustme

    authority, paths = trustme.CA(), (folder / "authority.pem", folder / "server.pem")
    authority.cert_pem.write_to_path(paths[0])
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(paths[1])
    return paths


@contextmanager
def sftp_server(folder, passwords_heard, client_key=None):
    """Gives its port and its key's fingerprint."""
    import asyncssh

    class Door(asyncssh.SSHServer):
        def password_auth_supported(self):
            return True

        def validate_password(self, user, password):
            passwords_heard.append(password)
            return (user, password) == (USER, PASSWORD)

        def public_key_auth_supported(self):
            return True

        def validate_public_key(self, user, key):
            return client_key is not None and key.public_data == client_key.public_data

    key, loop = asyncssh.generate_private_key("ssh-ed25519"), asyncio.new_event_loop()

    async def listen():
        files = partial(asyncssh.SFTPServer, chroot=bytes(folder))
        return await asyncssh.listen(
            "127.0.0.1",
            0,
            server_factory=Door,
            server_host_keys=[key],
            sftp_factory=files,
            gss_host=None,
        )

    async def close():
        server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    with _running(loop.run_forever, partial(loop.call_soon_threadsafe, loop.stop)):
        server = asyncio.run_coroutine_threadsafe(listen(), loop).result()
        yield server.get_port(), key.get_fingerprint()
        asyncio.run_coroutine_threadsafe(close(), loop).result()
    loop.close()


@contextmanager
def ftps_server(folder, server_pem):
    """It takes nothing in the clear. Gives its port."""
    from pyftpdlib.authorizers import DummyAuthorizer
    from pyftpdlib.handlers import TLS_FTPHandler
    from pyftpdlib.ioloop import IOLoop
    from pyftpdlib.servers import FTPServer

    class Handler(TLS_FTPHandler):
        authorizer = DummyAuthorizer()
        certfile = str(server_pem)
        tls_control_required = tls_data_required = True
        auth_failed_timeout = 0.01

    logging.getLogger("pyftpdlib").addHandler(logging.NullHandler())
    Handler.authorizer.add_user(USER, PASSWORD, str(folder), perm="elradfmw")
    server, done = FTPServer(("127.0.0.1", 0), Handler, ioloop=IOLoop()), threading.Event()

    def serve():
        while not done.is_set():
            server.ioloop.loop(0.05, blocking=False)
        server.close_all()

    with _running(serve, done.set):
        yield server.address[1]


@contextmanager
def s3_server(server_pem):
    """Moto's, which checks no signature. Gives its port and its bucket, named `club`."""
    from moto.core import DEFAULT_ACCOUNT_ID
    from moto.moto_server.werkzeug_app import create_backend_app
    from moto.s3.models import s3_backends
    from werkzeug.serving import make_server

    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)
    backend = s3_backends[DEFAULT_ACCOUNT_ID]["aws"]
    bucket = backend.create_bucket("club", "us-east-1")
    tls = (str(server_pem), str(server_pem))
    server = make_server("127.0.0.1", 0, create_backend_app("s3"), threaded=True, ssl_context=tls)
    with _running(partial(server.serve_forever, 0.05), server.shutdown):
        yield server.server_port, bucket
    s3_backends.reset()


class Link:
    """The way to a port on loopback, which can be cut, or go silent, and be mended."""

    def __init__(self, port):
        self.sent = 0
        self._to, self._up, self._open = port, threading.Event(), []
        self._up.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._open.append(self._listener)
        self.mend()

    def go_silent(self):
        self._up.clear()

    def mend(self):
        """The connections from before are lost."""
        lost, self._open = self._open, []
        for each in lost:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)
        self._up.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._to))
                self._open += [near, far]
                for ends in ((near, far, True), (far, near, False)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, counted):
        with suppress(OSError), ExitStack() as last:
            last.callback(sink.shutdown, socket.SHUT_WR)
            while data := source.recv(65536):
                self._up.wait()
                sink.sendall(data)
                self.sent += counted * len(data)
