import pytest

from marias.server.configfile import MAX_BYTES, ValueShape, read_config
from marias.text.textfile import BadLine

SHAPES = {
    "announce": ValueShape.SWITCH,
    "bot-delay": ValueShape.ONE,
    "data": ValueShape.ONE,
    "listen": ValueShape.MANY,
}
TEXT = 'announce = true\nbot-delay = 0.5\ndata = "mariáš"\nlisten = [3210, "unix:a"]\n'


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.strip().encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n\r\n").encode("utf-16"),
        TEXT.replace("\n", "  # why\r").replace(" = ", "\N{NO-BREAK SPACE}=\t").encode(),
        TEXT.replace("bot-delay", "Bot_Delay").replace("listen", "--LISTEN").encode(),
    ],
)
def test_a_file_is_read_however_it_was_saved(data):
    assert {name: entry.words for name, entry in read_config(data, SHAPES).entries.items()} == {
        "announce": [""],
        "bot-delay": ["0.5"],
        "data": ["mariáš"],
        "listen": ["3210", "unix:a"],
    }


def test_a_lone_value_is_a_list_of_one_and_false_is_a_flag_not_given():
    entries = read_config(b"# listen = 1\nlisten = 2\n\nannounce = false", SHAPES).entries
    assert entries == {"listen": (2, ["2"]), "announce": (4, [])}


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"\nlisen = 1", "line 2: unknown key 'lisen' (the nearest is listen)"),
        (b"data = 1\n[server]\nlisten = 1", "line 2: unknown section 'server'"),
        (b"data = 1\nDATA = 2", "line 2: data is given twice, first on line 1"),
        (b"data = 1\ndata = 2", "line 2: this key is given twice"),
        (b'\nannounce = "no"', "line 2: announce must be true or false"),
        (b"announce = True", "line 1: put text in quotes, and write true"),
        (b"data = true", "line 1: data must be a number, or text in quotes"),
        (b'data = ["a"]', "line 1: data must be a number, or text in quotes"),
        (b"data = 0x" + b"f" * 4000, "line 1: data must be a number, or text in quotes"),
        (b"\n[listen]\nport = 1", "line 2: listen must be text in quotes, or a list"),
        (b"listen = [[1]]", "line 1: listen must be text in quotes, or a list"),
        (b'data = "a\\u0000"', "line 1: data holds a control character"),
        (b'\nlisten = [\n"a"\n\n', "line 3: Unclosed array"),
        ('\r\ndata = "š"'.encode("cp1250"), "line 2: not UTF-8 text"),
        (b"listen = " + b"[\n" * 5000, "line 1: the values are nested too deeply"),
        (b"a." * 30_000, "line 1: longer than 4096 characters"),
        (b"#" * MAX_BYTES + b"\n", "line 1: longer than 65536 bytes in all"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_line(data, complaint):
    with pytest.raises(BadLine) as caught:
        read_config(data, SHAPES)
    assert str(caught.value).startswith(complaint)
