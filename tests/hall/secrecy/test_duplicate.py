"""A round is played twice, with other moves at one table. Nobody else may notice a difference."""

from random import Random

import pytest

from harness.tournaments import play_round, started
from harness.world import play_deal
from tests.hall.secrecy.asking import ask_everything, commands_not_asked

SETTINGS = "voleny play=always match.deals=2 event.rounds=2 event.break=600 event.duplicate=yes"


class Round:
    """Of three tables, one has finished, one has not begun, and `watched` has played `deals`."""

    def __init__(self, world, moves=1, deals=2, settings=SETTINGS):
        self.world = world
        self.organiser, self.id, self.players = started(world, settings, 9)
        self.outsider = world.player("Zvědavec")
        self.outsider.say(f"tournament show {self.id}")
        tables = dict.fromkeys(player.table for player in self.players)
        self.watched, self.quick, self.slow = (
            [player for player in self.players if player.table == table] for table in tables
        )
        for players, count, random in [(self.quick, 2, None), (self.watched, deals, Random(moves))]:
            for _ in range(count):
                play_deal(players, random)
        self.anna = self.watched[0]
        self.deal = self.anna.last(r"table row 1 (\S+) .*")
        newest = world.database.execute("SELECT id FROM matches ORDER BY serial DESC")
        self.match = newest.fetchall()[0][0]

    def heard_by(self, role):
        spy = {
            "outsider": self.outsider,
            "organiser": self.organiser,
            "quick": self.quick[0],
            "slow": self.slow[0],
        }[role]
        name, table = self.anna.name, self.anna.table
        number = self.outsider.last(rf"tournament seat \S+ 1 (\d+) .*\b{name}\b.*")
        heard = ask_everything(
            spy, id=self.id, name=name, table=table, number=number, deal=self.deal, match=self.match
        )
        return [(line, [it.replace(self.id, "ID") for it in told]) for line, told in heard]

    def finish(self):
        play_round(self.world, self.players, self.organiser)


@pytest.fixture
def round_of(new_world):
    return lambda *arguments, **options: Round(new_world(), *arguments, **options)


def test_every_command_is_asked():
    assert commands_not_asked() == set()


@pytest.mark.parametrize("deals", [1, 2])
@pytest.mark.parametrize("role", ["outsider", "organiser", "quick", "slow"])
def test_no_reply_depends_on_what_another_table_did(round_of, role, deals):
    one, other = round_of(1, deals), round_of(2, deals)
    assert one.anna.last("table row 1 .*") != other.anna.last("table row 1 .*")
    assert one.heard_by(role) == other.heard_by(role)


def test_after_the_round_the_same_commands_tell_what_the_table_did(round_of):
    rounds = round_of(1), round_of(2)
    for one in rounds:
        one.finish()
    first, second = (one.heard_by("quick") for one in rounds)
    telling = {line for (line, a), (_, b) in zip(first, second, strict=True) if a != b}
    assert telling >= {
        *("history deals {name}", "history show {deal}", "history stats {name}"),
        *("history matches {name}", "history sheet {match}"),
        *("tournament standings {id}", "tournament compare {id}"),
    }


def test_not_even_its_players_get_a_deals_record_or_secret_early(round_of):
    played = round_of()
    anna, deal = played.anna, played.deal
    anna.say("lobby leave")
    asking = [f"history show {deal}", f"coach review {deal}", f"coach retry {deal} 1"]
    for line in (*asking, f"history sheet {played.match}"):
        assert anna.refusal(line) == "othersToPlay"
    assert anna.say("history deals") == ["history end deals"]
    assert anna.last("fair reveal .*") is None
    played.world.crash_and_restart()
    played.players = [played.world.resume(player) for player in played.players]
    played.organiser = played.world.resume(played.organiser)
    (anna,) = (player for player in played.players if player.name == anna.name)
    assert anna.refusal(asking[0]) == "othersToPlay"
    played.finish()
    assert anna.say(asking[0])[-1] == "history end show"


def test_an_export_waits_for_the_round_and_then_proves_the_shuffles(round_of, marias, tmp_path):
    played = round_of()
    export = ("export", "--data", played.world.folder)
    assert marias(*export).out == marias(*export, "--matches").out == ""
    assert marias(*export, "--format", "csv").out.count("\n") == 1
    played.finish()
    assert marias(*export, "--matches").out.count("\n") == 3
    (tmp_path / "deals").write_text(marias(*export).out, encoding="utf-8")
    assert marias("verify", tmp_path / "deals").out == "6 fair, 0 failed\n"


def test_a_cancelled_round_is_opened(round_of):
    played = round_of(deals=1)
    played.organiser.say(f"tournament cancel {played.id}")
    assert played.outsider.say(f"history show {played.deal}")[-1] == "history end show"


def test_the_players_of_a_round_write_to_one_another_only_at_their_own_table(round_of):
    played = round_of(deals=1)
    quick, slow, outsider = played.quick[0], played.slow[0], played.outsider
    assert f"chat table {slow.name} hi" in slow.say("chat table hi")
    assert slow.refusal(f"chat to {quick.name} well?") == "sameCards"
    quick.say("lobby leave", f"tournament withdraw {played.id}")
    for line in (f"chat to {slow.name} play betl", "chat lobby play betl"):
        assert quick.refusal(line) == "sameCards"
    quick.say(f"chat to {outsider.name} coffee?")
    assert outsider.last(f"chat .* {quick.name} (.*)") == "coffee?"

    quick.say("lobby create voleny", "chat table play betl")
    slow.say("lobby leave", f"lobby watch {quick.table}")
    assert slow.table == quick.table
    assert quick.refusal("chat table play betl") == "sameCards"
    assert not [line for line in slow.heard if "play betl" in line]

    slow.say("lobby leave")
    played.finish()
    quick.say(f"chat to {slow.name} good game")
    assert slow.last(f"chat .* {quick.name} (.*)") == "good game"


def test_an_ordinary_tournament_leaves_chat_and_history_open(round_of):
    played = round_of(settings=SETTINGS.replace("duplicate=yes", "duplicate=no"))
    played.anna.say(f"chat to {played.slow[0].name} hurry", "chat lobby hurry")
    assert played.slow[0].last("chat .* (hurry)")
    assert played.outsider.last("chat .* (hurry)")
    assert played.outsider.say(f"history show {played.deal}")[-1] == "history end show"
