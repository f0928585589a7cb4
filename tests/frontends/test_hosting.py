"""`marias host` invites browsers."""

import re

import segno

from harness.terminal import Terminal
from harness.web import WebSocketClient

FLAGS = ("--interface", "127.0.0.1", "--port", 0, "--web-port", 0)


def dark_squares(rows):
    """Relative to the first, which is a QR code's top left corner."""
    halves = [[cell in dark for cell in row] for row in rows for dark in (" ▄", " ▀")]
    found = [(y, x) for y, row in enumerate(halves) for x, dark in enumerate(row) if dark]
    return {(y - found[0][0], x - found[0][1]) for y, x in found}


def test_the_link_and_its_code_show_until_a_friend_has_followed_them(tmp_path):
    with Terminal(tmp_path, "host", *FLAGS) as host:
        host.see("#join=", "Close")
        link = re.search(r"http://127\.0\.0\.1:(\d+)/#join=(\S+)", host.text)
        code = segno.make_qr(link[0], "L").matrix
        rows = re.findall(rf"██[█▀▄ ]{{{len(code)}}}██", host.text)
        squares = {(y, x) for y, row in enumerate(code) for x, dark in enumerate(row) if dark}
        assert dark_squares(rows) == squares

        friend = WebSocketClient(int(link[1]), "/ws", {})
        friend.say("serv hello 2", "serv newClient Franz", f"lobby join {link[2]}")
        host.until(lambda: "Franz" in host.text and "#join=" not in host.text, "the table")
        friend.close()
