"""A TLS server on loopback that says a fixed text, and notes all that it is told."""

import contextlib
import socket
import socketserver
import threading

from harness.daemon import eventually


class TlsServer(socketserver.ThreadingTCPServer):
    """`certificate` and `greeting` can be changed. Without a certificate it speaks plain text."""

    def __init__(self, certificate, greeting):
        super().__init__(("127.0.0.1", 0), None)
        self.certificate, self.greeting = certificate, greeting
        self.port = self.server_address[1]
        self.heard = b""
        self._open = set()
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def process_request(self, request, address):
        self._open.add(request)
        super().process_request(request, address)

    def finish_request(self, request, address):
        with contextlib.suppress(OSError), self._wrapped(request.dup()) as connection:
            connection.sendall(self.greeting.encode())
            while data := connection.recv(1 << 16):
                self.heard += data
        self._open.remove(request)

    def _wrapped(self, plain):
        if self.certificate is None:
            return plain
        return self.certificate.server_context().wrap_socket(plain, server_side=True)

    def all_heard(self):
        """Waits until every client has hung up."""
        eventually(lambda: not self._open, "the clients to hang up")
        return self.heard

    def hang_up(self):
        for connection in list(self._open):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_):
        self.shutdown()
        self.hang_up()
        self.server_close()
