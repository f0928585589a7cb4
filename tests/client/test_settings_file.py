import json

from marias.client.settings.settings import Settings, SettingsFile


def test_the_file_is_read_as_a_person_saved_it(tmp_path):
    (path := tmp_path / "settings.json").write_bytes('{"Name": "Jiří"}\r\n'.encode("utf-16-le"))
    assert SettingsFile(path).current == Settings(name="Jiří")


def test_any_text_that_was_read_can_be_saved_and_read_again(tmp_path):
    (path := tmp_path / "settings.json").write_text(json.dumps({"later": "\ud800 \ufffd"}))
    SettingsFile(path).set(deck="czech")
    assert SettingsFile(path).current == Settings(deck="czech")
    assert json.loads(path.read_bytes())["later"] == "\ud800 \ufffd"


def test_a_fault_does_not_quote_a_whole_long_value(tmp_path):
    servers = [{"name": "Club", "address": "club:" + "9" * 5000}]
    (path := tmp_path / "settings.json").write_text(json.dumps({"servers": servers}))
    assert 0 < len(SettingsFile(path).fault.replace(str(path), "")) < 500
