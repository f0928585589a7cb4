"""The house rules of Mariáš on the wire."""


def test_the_lobby_offers_house_rules_and_a_table_tells_them(world):
    anna = world.player("Anna")
    assert "lobby option voleny sedma 2 1..100 What a sedma pays" in anna.say("lobby games")
    assert "quiet_sto=2 hra=3 (allowed: " in " ".join(anna.say("lobby create voleny hra=3"))
    anna.say("lobby create voleny Red-Doubles = NO")
    assert anna.last("table rules .*").endswith(" sitter_pays=yes red_doubles=no")
