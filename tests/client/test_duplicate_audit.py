"""Shared deals stay provable: to the client that played them, and to `marias verify`."""

from harness.company import play_until
from harness.daemon import Daemon, run_marias
from harness.embedded import cable_to
from marias.protocol.table_model import Fairness


def test_a_duplicate_round_is_proved_fair_once_it_is_over(embed, tmp_path):
    with Daemon(tmp_path, seed="duplicate") as daemon:
        olga = daemon.player("Olga")
        olga.say("account register a-long-password")
        olga.say("tournament create voleny event.duplicate=yes event.rounds=1 match.deals=2")
        event = olga.until(r"tournament created \S+").split()[2]
        others = [daemon.player(f"Guest{number}") for number in range(5)]
        for player in others:
            player.say(f"tournament join {event}")
            player.until("tournament joined .*")
        ana = embed(cable_to(daemon.port), "Ana")
        ana.see("New table")
        ana.cable.write(f"tournament join {event}\n".encode())
        ana.until(lambda: event in ana.app.session_screen.session.tournaments.known)
        olga.say(f"tournament start {event}")
        for player in others:
            player.until("game start")
            player.say("lobby leave")
        model = ana.until(lambda: getattr(ana.app.session_screen, "model", None))
        play_until(ana, lambda: len(model.sheet) == 2)
        ana.until(lambda: list(model.verdicts.values()) == [Fairness.FAIR] * 2, "both verdicts")
        assert not any(line.startswith("fair add") for line in ana.cable.sent)
        export = tmp_path / "deals.jsonl"
        export.write_text(run_marias("export", "--data", daemon.data).stdout)
    assert run_marias("verify", export).stdout == "4 fair, 0 failed\n"
