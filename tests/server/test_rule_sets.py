"""The club's own rule sets, from the config file to a table."""

import pytest
from twisted.python.usage import UsageError

from harness.daemon import Daemon
from tests.server.test_options import parse

SETS = """bot-delay = 0
[rule-sets.voleny."Pátek u Kalicha"]
Preset = "Club"
betl = 7
private = true
match.deals = 12
match.stake = "0,20 Kč"

[rule-sets.MauMau]
deti = { preset = "prsi", "match.stake" = 0.5 }
"""
FRIDAY = ("preset=club", "betl=7", "private=yes", "match.deals=12", "match.stake=0.20Kč")
HEAD = "[rule-sets.voleny.a]\nbetl = 7\n[rule-sets.voleny.b]\n"


def sets_in(folder, text):
    (folder / "marias.toml").write_text(text, encoding="utf-8")
    return parse("--config", folder / "marias.toml").hall.rule_sets


def test_sets_are_read_as_people_write_them(tmp_path):
    assert sets_in(tmp_path, SETS) == {
        "voleny": {"Pátek_u_Kalicha": FRIDAY},
        "maumau": {"deti": ("preset=prsi", "match.stake=0.50")},
    }


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (HEAD + "durch = 9\nbetl = -1", r"line 5: .*betl=-1 \(allowed: \d+\.\.\d+"),
        (HEAD + "betel = 1", r"line 4: .*betel \(did you mean betl\?\)"),
        (HEAD + "match.deals = 3\nmatch.stake = 0", r"line 5: .*match.stake=0 \(allowed: 0.01"),
        (HEAD + "match.deals = 3\nmatch.minutes = 9", "line 3: .*a match has one length"),
        (HEAD + "betl = 1\nBETL = 2", "line 5: betl is given twice"),
        (HEAD + 'betl = "1 durch=2"', "line 4: .*one word each"),
        (HEAD + "betl = [1]", "line 4: betl must be a number, true, false or text"),
        (HEAD + "bot-delay = 1", "line 4: bot-delay is a flag, so it must stand above"),
        (HEAD + '[rule-sets.voleny."Á"]', "line 4: the set Á is given twice"),
        (HEAD + "[rule-sets.poker.a]", r"line 4: there is no game 'poker' \(allowed: .*voleny"),
        ('[rule-sets.voleny."a=b"]', r"line 1: a set cannot be named 'a=b' \(allowed: 1 to 32"),
        ("[rule-sets.voleny]\nbetl = 7", "line 2: a rule set is a section such as"),
        ("\nrule-sets = 1", "line 2: a rule set is a section such as"),
        ("".join(f"[rule-sets.voleny.s{n}]\n" for n in range(21)), "line 21: .* at most 20 sets"),
    ],
    ids=lambda value: value if value.startswith("line") else "",
)
def test_a_fault_is_named_with_its_file_and_line(tmp_path, text, complaint):
    with pytest.raises(UsageError, match=f"marias.toml: {complaint}"):
        sets_in(tmp_path, text)


def test_a_reload_offers_new_sets_and_a_bad_one_changes_nothing(tmp_path):
    file = tmp_path / "marias.toml"
    file.write_text("")
    with Daemon(tmp_path, "--config", file) as daemon:
        anna = daemon.player("Anna")
        file.write_text(SETS, encoding="utf-8")
        assert "Reloaded, with changes to: rule-sets" in daemon.reload()
        file.write_text(HEAD + "betl = -1")
        assert "nothing has changed" in daemon.reload()
        anna.say("lobby games")
        offered = anna.until("lobby ruleset voleny .*")
        assert offered == f"lobby ruleset voleny Pátek_u_Kalicha {' '.join(FRIDAY)}"
