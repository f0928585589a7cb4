"""The real daemon with `--web`, and a blocking WebSocket client for it."""

import http.client
import re

from wsproto import ConnectionType, WSConnection, events

from harness.daemon import PATIENCE, Client, Daemon


class WebDaemon(Daemon):
    def __init__(self, folder, *flags, **options):
        super().__init__(folder, "--web", "tcp:0:interface=127.0.0.1", *flags, **options)

    def start(self):
        super().start()
        self.web_port = int(re.search(r"Site starting on (\d+)", self.log)[1])
        self.flags[1] = f"tcp:{self.web_port}:interface=127.0.0.1"
        self.url = f"http://127.0.0.1:{self.web_port}/"
        return self

    def fetch(self, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.web_port, timeout=PATIENCE)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, headers=named)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def websocket(self, path="/ws", **headers):
        self._clients.append(WebSocketClient(self.web_port, path, headers))
        return self._clients[-1]


class WebSocketClient(Client):
    def __init__(self, port, path, headers, tls=None):
        super().__init__(port, tls)
        self.close_code = None
        self._frames = WSConnection(ConnectionType.CLIENT)
        extra = [(name.replace("_", "-"), value) for name, value in headers.items()]
        self.send(events.Request(f"127.0.0.1:{port}", path, extra_headers=extra))
        self.status = getattr(self.next_event(), "status_code", 101)

    def send(self, *outgoing):
        self.socket.sendall(b"".join(map(self._frames.send, outgoing)))

    def say(self, *lines):
        self.send(*map(events.TextMessage, lines))

    def next_event(self):
        while (event := next(self._frames.events(), None)) is None:
            self._frames.receive_data(self.socket.recv(2**16) or None)
        return event

    def arrived(self):
        """The events of one read from the socket."""
        self._frames.receive_data(self.socket.recv(2**16))
        return self._frames.events()

    def read(self):
        text = ""
        while isinstance(event := self.next_event(), events.TextMessage):
            text += event.data
            if event.message_finished:
                self.heard.append(text)
                return text
        self.close_code = event.code
        return None
