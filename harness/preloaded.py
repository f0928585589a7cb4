"""What is slow in a daemon's start, done once for all forks. It must not install a reactor."""

import functools
import gc

# Each fork runs the main script again, which is pytest's.
import pytest  # noqa: F401

import marias.tap  # noqa: F401
from marias.frontends.web import site
from marias.plugin import find_games
from marias.text.catalogues import LANGUAGES, translations

site.page_files = functools.cache(site.page_files)
site.page_files()
for code in LANGUAGES:
    translations(code)
for plugin in find_games().values():
    _ = plugin.expert
gc.freeze()
