"""Other players, who speak the protocol directly."""


def open_table(host, *settings, game="voleny", bots=0):
    host.say(" ".join(("lobby create", game, *settings)), *["lobby bot"] * bots)
    return host.until("lobby joined .*").split()[2]


def deals_of(asker, name):
    asker.heard.clear()
    asker.say(f"history deals {name}")
    asker.until("history end .*")
    return [line.split()[2] for line in asker.heard if line.startswith("history deal ")]


def say_in_console(client, *lines):
    client.press("f2")
    client.see("Protocol console")
    for line in lines:
        client.press(line, "enter")
    client.press("f2")


def sit_with_bots(client, *settings, game="voleny", bots=2):
    say_in_console(client, " ".join(("lobby create", game, *settings)), *["lobby bot"] * bots)
    client.see("Your turn")


def play_until(client, done):
    """Take whatever the table offers first, as an embedded client."""

    def step():
        client.wait(0.4)
        if not done():
            client.press("enter")
        return done()

    client.until(step, "the deal to get on")
