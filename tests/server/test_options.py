import json

import pytest
from twisted.python.usage import UsageError

from harness.world import DEAL
from marias.tap import Options

LINE = json.dumps({"hands": [[str(card) for card in hand] for hand in DEAL]})


def parse(*flags):
    options = Options()
    options.parseOptions([str(flag) for flag in flags])
    return options.config


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{LINE}".encode(),
        f"\r\n{LINE}\r\n\r\n  {LINE}  \r\n".encode("utf-8-sig"),
        f"{LINE}\r{LINE}\r".encode("utf-16"),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        f"{LINE}\n{LINE}\n".upper().replace("CERVENE:", "Červené: ").encode(),
    ],
)
def test_a_deals_file_is_read_however_it_was_saved(tmp_path, content):
    (tmp_path / "deals").write_bytes(content)
    assert parse("--deals", tmp_path / "deals").hall.prepared_deals["voleny"] == [DEAL, DEAL]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no volený deal"),
        (b"{hands}", "line 1: not JSON at column 2"),
        (b"[]", "line 1: not a JSON object"),
        (b"{}", 'line 1: "hands" must be a list'),
        (b"[" * 100_000, "line 1: a value is too large or too deeply nested"),
        (b"\n" + b" " * 5_000_000, "line 2: longer than"),
        (LINE.replace("kule:7", "kule:6").encode(), "line 1: 'kule:6' is not a card"),
        (LINE.replace("kule:7", "kule:8").encode(), "line 1: kule:8 is dealt twice"),
        (LINE.replace("cervene", "červené").encode("cp1250"), "line 1: not UTF-8 text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_deals_file_is_named_with_line_and_cause(tmp_path, content, cause):
    (tmp_path / "deals").write_bytes(content)
    with pytest.raises(UsageError, match=f"^--deals .*deals: .*{cause}"):
        parse("--deals", tmp_path / "deals")


@pytest.mark.parametrize(
    "flags",
    [
        ("--bot-delay", "nan"),
        ("--bot-delay", "-1"),
        ("--max-players", "0"),
        ("--max-players", "many"),
        ("--on-leave", "stay"),
        ("--rules", "club"),
        ("--data", ""),
        ("--keep-days", "0"),
        ("--max-per-address", "1.5"),
        ("--log-format", "xml"),
        ("--listen", "tls:3211"),
        ("--listen", "65536"),
        ("--ssh-max", "0"),
        ("--deals", "~nobody-at-all/deals"),
    ],
)
def test_a_bad_value_names_its_flag(flags):
    with pytest.raises(UsageError, match=f"^{flags[0]}.*{flags[1]}"):
        parse(*flags)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("0.0.0.0:80", "tcp:80:interface=0.0.0.0"),
        ("tcp:LOCALHOST:80", "tcp:80:interface=127.0.0.1"),
        ("[::1]:80", r"tcp6:80:interface=\:\:1"),
        (":80", "tcp:80"),
    ],
)
def test_a_host_and_port_are_answered_with_the_endpoint_that_was_meant(typed, meant):
    with pytest.raises(UsageError) as refusal:
        parse("--web", typed)
    assert str(refusal.value) == f"--web: write {meant} in place of {typed}"


def test_flags_are_read_as_people_type_them():
    hall = parse("--bot-delay", "0,5", "--on-leave", "BOT", "--rules", "Max-Flek = 3").hall
    assert (hall.bot_delay, hall.bot_replaces_leaver) == (0.5, True)


def test_a_url_without_its_flag_is_refused_without_its_password():
    with pytest.raises(UsageError, match=r"^unexpected argument postgresql://\.\.\.$"):
        Options().parseOptions(["postgresql://marias:secret@localhost/marias"])
