"""Reading a gettext catalogue from its `.po` file, so that nothing has to be compiled."""

import gettext
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from marias.text.textfile import decoded

Messages = Mapping[str, list[str]]
"""The forms of each translated text. Its key is the English, after `context\\x04` if it has one."""

_FUZZY = re.compile(r"^#,.*\bfuzzy\b", re.MULTILINE)
_FIELD = re.compile(r'^(msg\S+) +"(.*)"', re.MULTILINE)
_CONTINUATION = re.compile(r'"\n"')
_PLURAL = re.compile(r"\bplural=([^;\n]+)")


class PoTranslations(gettext.GNUTranslations):
    """Like `msgfmt`, it leaves out what is fuzzy or not translated."""

    def _parse(self, fp: Any) -> None:
        lines = decoded(fp.read()).split("\n")
        entries = dict(_entries("\n".join(map(str.strip, lines))))
        rule = _PLURAL.search(entries.pop("", [""])[0])
        self.plural = gettext.c2py(rule[1] if rule else "n != 1")
        self.messages: Messages = entries
        self._catalog: dict[str | tuple[str, int], str] = {}
        for key, forms in entries.items():
            self._catalog[key] = forms[0]
            self._catalog.update({(key, number): form for number, form in enumerate(forms)})


def _entries(text: str) -> Iterator[tuple[str, list[str]]]:
    for entry in _CONTINUATION.sub("", text).split("\n\n"):
        fields = {name: _unescaped(value) for name, value in _FIELD.findall(entry)}
        forms = [value for name, value in fields.items() if name.startswith("msgstr")]
        if "msgid" in fields and forms and all(forms) and not _FUZZY.search(entry):
            context = fields["msgctxt"] + "\x04" if "msgctxt" in fields else ""
            yield context + fields["msgid"], forms


def _unescaped(text: str) -> str:
    return str(json.loads(f'"{text}"')) if "\\" in text else text
