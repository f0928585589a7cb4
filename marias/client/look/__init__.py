"""How the client looks: decks, skins and card sizes.

docs/players/decks.md describes their files.
"""

from marias.client.look.deck import Deck
from marias.client.look.faces import Size
from marias.client.look.library import Fault, Library, load_library
from marias.client.look.look import Look
from marias.client.look.skin import Skin

__all__ = ["Deck", "Fault", "Library", "Look", "Size", "Skin", "load_library"]
