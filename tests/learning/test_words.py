"""The course as a beginner reads it, in each language."""

import msgspec
import pytest

from marias.learning.course import LESSONS, tutor_for
from marias.learning.glossary import terms_in
from marias.text.i18n import LANGUAGES, Locale, _, using_locale
from tests.learning.walk import every_display

LONGEST_TEXT = 220
# These fields hold words of the protocol or of the program, which nobody reads.
UNSEEN = {"answer", "attempts", "word", "deck", "tone", "judgement", "onward"}


def texts_of(value):
    if isinstance(value, msgspec.Struct):
        for field in set(value.__struct_fields__) - UNSEEN:
            yield from texts_of(getattr(value, field))
    elif type(value) is tuple:
        for each in value:
            yield from texts_of(each)
    elif type(value) is str:
        yield value


def keys_in(text):
    return {term.key for _start, _end, term in terms_in(text)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_is_used_before_it_is_explained_and_each_text_is_short(language):
    known, faults = set(), set()
    with using_locale(Locale(language)):
        for lesson in LESSONS:
            titles = _(lesson.title), _(lesson.summary)
            faults |= {(key, text) for text in titles for key in keys_in(text) - known}
            for exercise, display in every_display(tutor_for(lesson)):
                if display.text and (new := set(exercise.explains) - known):
                    faults |= {(f"no {key}", display.text) for key in new - keys_in(display.text)}
                    known |= new
                texts = set(texts_of(display))
                faults |= {(key, text) for text in texts for key in keys_in(text) - known}
                if len(display.text) > LONGEST_TEXT:
                    faults.add(("too long", display.text))
    assert not faults, "\n".join(map(str, sorted(faults)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_contract_hra_is_told_from_a_deal_of_the_same_name(language):
    others = "The deal is not played out.", "{name} has won the game", "Every deal is played out."
    with using_locale(Locale(language)):
        assert keys_in(_("Hra")) == {"hra"}
        assert "hra" in keys_in(_("A hra without a flek is paid at once, without play."))
        assert [text for text in map(_, others) if "hra" in keys_in(text)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_table_shows_no_contract_and_no_trumps(language):
    with using_locale(Locale(language)):
        table = tutor_for(LESSONS[0]).display().table
    assert (table.headline, table.brief_headline, table.markers) == ("", "", ())
