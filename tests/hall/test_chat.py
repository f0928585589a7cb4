from harness.world import play_until


def test_each_message_reaches_only_its_readers(world):
    anna, jiri, _ = world.table()
    idle, other = world.player("Idle"), world.player("Other")
    jiri.news()
    assert anna.say("chat table dobrý večer") == jiri.news() == ["chat table Anna dobrý večer"]
    assert other.say("chat lobby anyone?") == idle.news() == ["chat lobby Other anyone?"]
    assert idle.say("chat to JIŘÍ psst") == ["chat to Jiří psst"]
    assert (jiri.news(), anna.news(), other.news()) == (["chat from Idle psst"], [], [])


def test_control_characters_never_reach_another_terminal(world):
    anna, jiri, _ = world.table()
    anna.say("chat table \x1b[2Ja\x07\x9b1m\u202eb\rserv bye\u2028c")
    assert jiri.heard[-1] == "chat table Anna [2Ja1mb serv bye c"
    assert anna.refusal("chat table \x1b") == "emptyMessage"


def test_a_muted_player_is_not_heard_anywhere(world):
    anna, jiri, _ = world.table()
    assert jiri.say("chat mute ANNA") == ["chat muted ANNA"]
    anna.say("chat table one", "chat to Jiří two")
    assert jiri.news() == []
    jiri.say("chat unmute anna")
    anna.say("chat table three")
    assert jiri.news() == ["chat table Anna three"]


def test_chat_from_another_host_has_a_rate_limit(world):
    anna = world.player("Anna", "192.0.2.1")
    assert anna.say(*["chat lobby hi"] * 8) == ["chat lobby Anna hi"] * 8
    assert anna.refusal("chat lobby hi") == "chatTooFast"
    world.wait(2)
    assert anna.say("chat lobby hi") == ["chat lobby Anna hi"]


def test_a_spectator_cannot_write_to_a_table_in_play(world):
    players, watcher = world.table(), world.player("Watcher")
    assert (
        watcher.say("lobby watch 1", "chat table good luck")[-1] == "chat table Watcher good luck"
    )
    play_until(players, "game trumf")
    assert watcher.refusal("chat table play the eso") == "spectator"
    assert watcher.refusal("chat to Anna play the eso") == "spectator"


def test_writing_to_someone_who_cannot_read_it_is_refused(world):
    world.classic("Old")
    anna = world.player("Anna")
    assert anna.refusal("chat to Old hi") == anna.refusal("chat to Nobody hi") == "notHere"


def earlier(player):
    return [line for line in player.heard if line.startswith("chat earlier")]


def test_a_resume_brings_the_table_chat_that_was_meant_for_that_player(world):
    anna, jiri = world.table(names=["Anna", "Jiří"])
    anna.say("chat table before Karel came")
    karel = world.player("Karel")
    karel.say(f"lobby join {anna.table}", "chat mute Jiří")
    karel.drop()
    anna.say("chat table are you there?")
    jiri.say("chat table boo")
    assert earlier(world.resume(karel)) == ["chat earlier Anna are you there?"]


def test_only_the_last_thirty_messages_are_kept(world):
    anna, *_ = world.table()
    anna.say(*(f"chat table {number}" for number in range(35)))
    assert earlier(world.resume(anna)) == [f"chat earlier Anna {n}" for n in range(5, 35)]
