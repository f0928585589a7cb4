"""The page's words for the end of a deal, at a server that says what the test has it say."""

import pytest

NAMES = ("Ana", "Bob", "Cyril", "Dora")
ANNOUNCED = ["ginf server players Ana Bob Cyril Dora", "game trumf kule", "ginf Ana gameType sedma"]
DEALS = {
    "voleny": (
        [*ANNOUNCED, "ginf server bill hra 4 -4", "ginf server bill sedma 8 16"],
        ["Ana wins on balance", "Each defender pays"],
    ),
    "krizovy": (
        [*ANNOUNCED, "ginf server declarers Ana Cyril", "ginf server bill hra 64 -64"],
        ["Ana and Cyril have lost the game", "Each of the pair pays"],
    ),
    "licitovany": (
        [
            "ginf Ana announce 9 kule zaludy",
            "ginf Bob fourHelpers",
            "ginf server bill dveSedmy 8 -320",
        ],
        ["Bob held four cards of the helper suit."],
    ),
    "17und4": (
        ["ginf Bob bank 20 1", "ginf Bob shows 27 kule:8 kule:9 kule:10"],
        ["The round is over.", "27, bust.", "The bank holds 20."],
    ),
}


@pytest.mark.parametrize("game", DEALS)
def test_the_bill_agrees_with_what_happened(visit, game):
    lines, words = DEALS[game]
    visitor, sockets = visit(), []

    def connect(socket):
        socket.connect_to_server()
        sockets.append(socket)

    visitor.page.route_web_socket("**/ws", connect)
    visitor.page.reload()
    visitor.enter(f"Eva-{game}")
    seats = [f"table seat {seat} {name} 0" for seat, name in enumerate(NAMES)]
    opening = [f"lobby watching 1 {game}", *seats, "ginf server newGame"]
    for line in *opening, *lines, "table paid d1 Ana:0":
        sockets[-1].send(line)
    for text in words:
        visitor.sees(text, within=".bill")
