"""The words of Mariáš, one at a time."""

from marias.client.plain.console import Console, TypedCommand
from marias.client.plain.prompts import Mistyped, plain_words
from marias.learning.glossary import TERMS, terms_in
from marias.text.i18n import _


def glossary_command(console: Console) -> TypedCommand:
    def explain(typed: str) -> None:
        if not typed:
            names = sorted((_(term.name) for term in TERMS), key=plain_words)
            console.say(
                _("Type glossary and one of these: {words}.").format(words=", ".join(names))
            )
            return
        named = [term for term in TERMS if plain_words(_(term.name)) == plain_words(typed)]
        terms = named or [term for _start, _end, term in terms_in(typed)]
        if not terms:
            raise Mistyped(_("The glossary has no such word. Type glossary alone for a list."))
        console.say(*(f"{_(term.name)}: {_(term.meaning)}" for term in dict.fromkeys(terms)))

    return TypedCommand("glossary [WORD]", _("what a word of Mariáš means"), explain)
