"""The manhole: a Python prompt inside the running server, behind a unix socket or SSH.

On the socket, a client opens with one line of JSON. After `{"script": SOURCE}`, perhaps with
`"window": [COLUMNS, ROWS]`, it is sent lines of `{"out": TEXT}` and a last one of
`{"status": NUMBER, "error": TEXT}`. After `{}`, the connection is a terminal.
"""

SOCKET_NAME = "admin.sock"
MAX_SCRIPT = 100_000
