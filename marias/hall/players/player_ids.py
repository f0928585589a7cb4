"""A player's id owns their history. It is one word, never changes, and reaches no client."""

import secrets

from marias.protocol.content import name_key


def new_player_id() -> str:
    return secrets.token_hex(12)


def id_from_name(name: str) -> str:
    """The id of whoever had this name in store format 5, which knew players only by name.

    The migration to format 6 gives the same ids, and no new player ever gets one of them.
    """
    return f"n{name_key(name).encode().hex()}"
