"""The catalogues are complete, and each client speaks its own language."""

import io
import json
import re

import pytest
from babel.messages.pofile import read_po

from marias.client.look import Look, load_library
from marias.games import PACK
from marias.games.licitovany.ladder import LADDER
from marias.presenters.contract import contract_title
from marias.text import catalogues
from marias.text.i18n import (
    Locale,
    _,
    catalogue,
    current_locale,
    language_of,
    ngettext,
    using_locale,
)
from tools.texts import Text, client_texts, in_javascript, in_python, page_texts
from tools.translations import FILES, entries, faults, in_step, read

each_language = pytest.mark.parametrize("language", FILES)

HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n<5 ? 1 : 2;\\n"\n\n'
CARDS = 'msgid "{n} card"\nmsgid_plural "{n} cards"\n'


@pytest.fixture(scope="module")
def texts():
    return {"client": client_texts(), "page": page_texts()}


@each_language
@pytest.mark.parametrize("part", ["client", "page"])
def test_every_text_is_translated(texts, part, language):
    assert list(faults(read(FILES[language]), texts[part])) == [], "run: make translations"


@each_language
def test_a_catalogue_is_in_order_and_has_nothing_stale(texts, language):
    there = entries(read(FILES[language])).keys()
    assert there - texts["client"] - texts["page"] == set(), "run: make translations"
    assert FILES[language].read_text(encoding="utf-8") == in_step(FILES[language], there)


def test_texts_are_gathered_from_rules_options_games_and_looks(texts):
    assert texts["client"] >= {
        *map(Text, ["you must follow suit", "What a betl pays", "pub", "Mau-Mau", "Dark"]),
        *map(Text, ["Unlisted, and joined by its invitation code", "{rank} of {suit}", "kule"]),
        Text("jack", "rank"),
        Text("Sv", "rank mark"),
    }


@pytest.mark.parametrize(
    ("extract", "more"),
    [
        (in_python, """Rule("code", text="e"); f"{_('f')}" """),
        (in_javascript, "`${_('f')}`; N_('e')"),
    ],
)
def test_constant_texts_are_found_in_source_code(extract, more):
    source = f'_("č"); _(x); g("no"); ngettext("a", "as", n); pgettext("c", "d"); {more}'
    found = {Text("č"), Text("a", plural="as"), Text("d", "c"), Text("e"), Text("f")}
    assert set(extract(source.encode())) == found


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("", "missing"),
        (CARDS + 'msgstr[0] ""', "missing"),
        ('msgid "{n} card"\nmsgstr "{n}"', "missing"),
        ("#, fuzzy\n" + CARDS + 'msgstr[0] "{n}"\nmsgstr[1] "{n}"\nmsgstr[2] "{n}"', "fuzzy"),
        (CARDS + 'msgstr[0] "{n}"\nmsgstr[1] "{n}"', "wrong number of forms"),
        (CARDS + 'msgstr[0] "{n}"\nmsgstr[1] "{m}"\nmsgstr[2] "{n}"', "other placeholders"),
        (CARDS + 'msgstr[0] "{n}"\nmsgstr[1] "{n}"\nmsgstr[2] "{n"', "other placeholders"),
    ],
)
def test_a_faulty_entry_is_named(entry, fault):
    catalog = read_po(io.StringIO(HEADER + entry))
    assert list(faults(catalog, {Text("{n} card", plural="{n} cards")})) == [f"{fault}: {{n}} card"]


def test_updating_adds_and_removes_entries_and_keeps_the_translators_work(tmp_path):
    kept = '# a note\nmsgid "b"\nmsgstr "B"\n'
    path = tmp_path / "xx.po"
    path.write_text(f'{HEADER}msgid "gone"\nmsgstr "x"\n\n{kept}')
    blanks = 'msgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""\n'
    updated = in_step(path, {Text("{n} card", plural="{n} cards"), Text("b"), Text("a")})
    assert updated == f'{HEADER}msgid "a"\nmsgstr ""\n\n{kept}\n{CARDS}{blanks}'


@each_language
def test_the_client_reads_a_catalogue_as_babel_does(language):
    data = json.loads(json.dumps(catalogue(language)))
    assert data["messages"] == {
        "\x04".join(filter(None, (text.context, text.english))): (
            list(message.string) if text.plural else [message.string]
        )
        for text, message in entries(read(FILES[language])).items()
    }


@pytest.fixture
def add_czech(tmp_path, monkeypatch):
    def add(data):
        (tmp_path / "cs.po").write_bytes(data)
        catalogues.add_catalogues(tmp_path)

    monkeypatch.setattr(catalogues, "_plugin_folders", [])
    with using_locale(Locale("cs")):
        yield add
    catalogues.translations.cache_clear()


def test_a_plugins_file_is_read_as_editors_write_it_and_changes_no_text_of_ours(add_czech):
    body = (
        '#: a.py:1\nmsgid ""\n"two "\n  "lines"\nmsgstr "\\"č\\"\\n" \n\n\n'
        '#, fuzzy\nmsgid "unsure"\nmsgstr "x"\n\nmsgid "blank"\nmsgstr ""\n\n'
        '#~ msgid "stale"\n#~ msgstr "x"\n\nmsgid "Game"\nmsgstr "x"'
    )
    assert _("two lines") == "two lines"
    add_czech((HEADER + body).replace("\n", "\r\n").encode("utf-8-sig"))
    untranslated = ["unsure", "blank", "stale", ""]
    assert [*map(_, ["two lines", "Game", *untranslated])] == ['"č"\n', "Hra", *untranslated]
    messages = catalogue("cs")["messages"]
    assert (messages["two lines"], messages["Game"]) == (['"č"\n'], ["Hra"])
    assert messages.keys().isdisjoint(untranslated)


def test_a_plugins_broken_file_is_named_and_left_out(add_czech):
    add_czech(b"nonsense")
    with pytest.warns(UserWarning, match="cs.po is left out"):
        assert _("Game") == "Hra"


def test_a_catalogue_is_all_that_a_language_needs(tmp_path):
    assert catalogues.LANGUAGES.items() >= {"cs": "Čeština", "sk": "Slovenčina"}.items()
    german = FILES["de"].read_text("utf-8")
    (tmp_path / "pl.po").write_text(german.replace('"Deutsch"', '"Polski"'), "utf-8")
    assert catalogues.languages_in(tmp_path) == {"en": "English", "pl": "Polski"}


@pytest.mark.parametrize(
    ("environ", "language"),
    [
        ({}, "en"),
        ({"LANG": "cs_CZ.UTF-8"}, "cs"),
        ({"LANG": "cs_CZ", "LC_MESSAGES": "de_AT@euro", "LC_ALL": ""}, "de"),
        ({"LANG": "cs_CZ", "LC_MESSAGES": "de", "LC_ALL": "C"}, "en"),
        ({"LANG": "sk_SK.UTF-8"}, "sk"),
        ({"LANGUAGE": "pl: CS-cz:de", "LC_ALL": "de_DE"}, "cs"),
        ({"LANGUAGE": "en_GB:cs"}, "en"),
        ({"LANGUAGE": "fr", "LANG": "de_CH"}, "de"),
        ({"LANG": "../locale/cs"}, "en"),
    ],
)
def test_the_environment_chooses_the_language(environ, language):
    assert language_of(environ) == language


def test_a_client_changes_its_own_language_and_no_other():
    first, second = Locale("cs"), Locale("cs")
    with using_locale(first):
        assert (_("Game"), _("Connect"), _("Disconnect")) == ("Hra", "Připojit", "Odpojit")
        current_locale().language = "de"
        with using_locale(second):
            assert _("Game") == "Hra"
        assert _("Game") == "Spiel"
    assert (_("Game"), first.language) == ("Game", "de")


@pytest.mark.parametrize("language", ["en", "xx", "../locale/cs"])
def test_english_and_unknown_languages_need_no_file(language, monkeypatch, tmp_path):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    with using_locale(Locale(language)):
        assert _("Game") == "Game"
    assert catalogue(language)["messages"] == {}


def test_slovak_has_no_letter_or_word_that_only_czech_has():
    czech = re.compile(
        r"[ěřů]|trumf|štych|svrš|spodek|barv|\b(?:se|js(?:em|te|ou)|není|nebo|když|pro|lze|jen|co)\b"
    )
    forms = [form for forms in catalogue("sk")["messages"].values() for form in forms]
    assert [form for form in forms if czech.search(form.lower())] == []


def test_slovak_has_three_plural_forms():
    with using_locale(Locale("sk")):
        said = [ngettext("{count} card", "{count} cards", n).format(count=n) for n in (0, 1, 4, 22)]
    assert said == ["0 kariet", "1 karta", "4 karty", "22 kariet"]


def test_czech_has_three_plural_forms():
    counts = (0, 1, 2, 4, 5, 22)
    with using_locale(Locale("cs")):
        words = [ngettext("{count} trick", "{count} tricks", n).split()[1] for n in counts]
    assert words == ["štychů", "štych", "štychy", "štychy", "štychů", "štychů"]
    assert [catalogue("cs")["plurals"][n] for n in counts] == [2, 0, 1, 1, 2, 2]


def test_an_ascii_locale_spells_out_the_sharp_s():
    with using_locale(Locale("de", ascii=True)):
        assert _("Large cards") == "Grosse Karten"


@each_language
def test_every_translation_is_readable_in_ascii(language):
    look = Look(ascii_terminal=True)
    for forms in catalogue(language)["messages"].values():
        assert all(look.text(form).count("?") == form.count("?") for form in forms), forms


@each_language
def test_no_two_cards_of_a_deck_look_or_sound_alike(language):
    with using_locale(Locale(language)):
        for deck in load_library().decks.values():
            assert len(set(map(deck.short, PACK))) == len(set(map(deck.spelled, PACK))) == len(PACK)


def test_the_fault_of_a_deck_is_told_in_the_players_language(tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "bad.toml").write_text('"{0}" = 1\n')
    with using_locale(Locale("cs")):
        assert load_library(tmp_path).faults[0].cause.startswith("klíč {0} neexistuje")


def test_every_contract_of_a_result_has_a_title():
    names = {"normal", "omyl", *(rung.name for rung in LADDER.values())}
    with using_locale(Locale("de")):
        assert [name for name in names if contract_title(name) == name] == []
    assert contract_title("tarok") == "tarok"


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"LANG": "C.UTF-8", "LANGUAGE": "cs"}, ["Hra", "Připojit…", "Odpojit"]),
        ({"LC_ALL": "C", "LANGUAGE": "de"}, ["Spiel", "Verbinden", "Trennen"]),
    ],
)
def test_the_real_program_speaks_the_language_of_its_environment(marias, env, words):
    client = marias(env=env)
    client.see(words[0])
    client.press("f10")
    client.see(*words)
    if "LC_ALL" in env:
        client.press("right")
        client.see("Grosse Karten")
