"""A TCP relay in front of the tests' PostgreSQL, which breaks its connections on cue."""

import contextlib
import select
import socket
import threading


class Relay:
    """Each of `faults` is what a request must hold, and what is lost then: its `request`, its
    `answer`, or, with the connection left open, `everything`."""

    def __init__(self, cluster, url):
        self.faults, self.requests = [], 0
        self._upstream = cluster.host, cluster.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        port = self._listener.getsockname()[1]
        self.url = url.replace(f":{cluster.port}/", f":{port}/") + "?sslmode=disable"
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=(client,), daemon=True).start()

    def _carry(self, client):
        with (
            client,
            socket.create_connection(self._upstream) as server,
            contextlib.suppress(OSError),
        ):
            lost = None
            while lost != "request":
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(1 << 16)) or (source is server and lost == "answer"):
                    return
                if source is client:
                    self.requests += 1
                    if self.faults and self.faults[0][0] in data:
                        _, lost = self.faults.pop(0)
                if lost in (None, "answer"):
                    (server if source is client else client).sendall(data)
