import pytest

from marias.text.textfile import BadLine, decoded

TEXT = '\n# Čtyři barvy\n\ntitle = "♥ 🂡 \ufffd"\n'


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_text_is_the_same_however_it_was_saved(encoding, mark, ending):
    assert decoded((mark + TEXT.replace("\n", ending)).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("a\r\nb\r\nČtyři".encode("cp1250"), 3),
        ("a\nb".encode("utf-16")[:-1], 2),
        (b"title\n\0\0\0", 2),
    ],
)
def test_what_is_not_text_is_refused_with_its_line(data, line):
    with pytest.raises(BadLine, match=f"line {line}: not UTF-8 text"):
        decoded(data)


def test_an_empty_file_is_an_empty_text():
    assert decoded(b"") == decoded("".encode("utf-16")) == ""
