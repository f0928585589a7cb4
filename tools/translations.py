"""Bring the catalogues in step with the code, and list what is left to translate."""

import io
import string
import sys
from collections.abc import Iterator, Set
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from marias.text.catalogues import ENGLISH, FOLDER, LANGUAGES, forms_of
from tools.texts import Text, client_texts, page_texts

FILES = {code: FOLDER / f"{code}.po" for code in LANGUAGES if code != ENGLISH}


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def entries(catalog: Catalog) -> dict[Text, Message]:
    def text(message: Message) -> Text:
        english, *plural = forms_of(message.id)
        return Text(english, message.context or "", *plural)

    return {text(message): message for message in catalog if message.id}


def faults(catalog: Catalog, texts: Set[Text]) -> Iterator[str]:
    """What is wrong with the translations of these texts."""
    known = entries(catalog)
    for text in sorted(texts):
        if fault := _fault(text, known.get(text), catalog.num_plurals):
            yield f"{fault}: {text.english}" + f" [{text.context}]" * bool(text.context)


def in_step(path: Path, texts: Set[Text]) -> str:
    """The file with an entry for each text and no other, sorted and without line numbers."""
    old = read(path)
    known, new = entries(old), Catalog()
    new.mime_headers = old.mime_headers
    for text in sorted(texts):
        english = (text.english, text.plural) if text.plural else text.english
        message = known.get(text) or Message(english, context=text.context or None)
        message.flags &= {"fuzzy"}
        new[message.id] = message
    body = io.BytesIO()
    write_po(body, new, width=0, no_location=True, omit_header=True)
    header = path.read_text(encoding="utf-8").partition("\n\n")[0].rstrip()
    return f"{header}\n\n{body.getvalue().decode().rstrip()}\n"


def _fault(text: Text, message: Message | None, plurals: int) -> str:
    forms = forms_of(message.string) if message else []
    if message is None or not any(forms):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    if not all(forms) or len(forms) != (plurals if text.plural else 1):
        return "wrong number of forms"
    wanted = _placeholders(text.plural or text.english)
    return "other placeholders" if any(_placeholders(form) != wanted for form in forms) else ""


def _placeholders(text: str) -> set[tuple[str | None, ...]] | None:
    try:
        return {
            tuple(field) for _, *field in string.Formatter().parse(text) if field[0] is not None
        }
    except ValueError:
        return None


def main() -> int:
    texts, to_do = client_texts() | page_texts(), []
    for path in FILES.values():
        for text in sorted(entries(read(path)).keys() - texts):
            print(f"{path.name}: removed: {text.english}")
        path.write_text(in_step(path, texts), encoding="utf-8")
        to_do += [f"{path.name}: {fault}" for fault in faults(read(path), texts)]
    print("\n".join(to_do) or f"All {len(texts)} texts are translated.")
    return 1 if to_do else 0


if __name__ == "__main__":
    sys.exit(main())
