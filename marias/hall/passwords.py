"""Argon2 on threads of its own, so that a rush of log-ins delays no move."""

from typing import Any

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

# Each hash takes 64 MiB while it runs.
MAX_HASHES_AT_ONCE = 2


class Argon2Passwords:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self.pool = ThreadPool(0, MAX_HASHES_AT_ONCE, "passwords")

    def hash(self, password: str) -> Deferred[str]:
        return deferToThreadPool(self._reactor, self.pool, _hash, password)

    def matches(self, password_hash: str, password: str) -> Deferred[bool]:
        return deferToThreadPool(self._reactor, self.pool, _matches, password_hash, password)


def _hash(password: str) -> str:
    return PasswordHasher().hash(password)


def _matches(password_hash: str, password: str) -> bool:
    try:
        return PasswordHasher().verify(password_hash, password)
    except VerifyMismatchError:
        return False
