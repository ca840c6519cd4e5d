"""Hashes passwords with scrypt, and remembers those that matched so that they cost it once."""

import hashlib
import hmac
import secrets
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

_BLOCK_SIZE = 8
_PARALLELISM = 5
_MOST_REMEMBERED = 100_000


class Vault:
    def __init__(self, cost: int) -> None:
        self._cost = cost
        self._key = secrets.token_bytes(32)
        # From a stored hash to its password, each under a key that dies with the process.
        self._proven: OrderedDict[bytes, bytes] = OrderedDict()

    def hash(self, password: str) -> str:
        hashed = _scrypt(password, self._cost, _BLOCK_SIZE, _PARALLELISM, secrets.token_hex(16))
        self._remember(password, hashed)
        return hashed

    def matches(self, password: str, hashed: str) -> bool:
        if proof := self._proven.get(self._keyed(hashed)):
            matched = hmac.compare_digest(proof, self._keyed(hashed + password))
        elif hashed.startswith("scrypt$"):
            _, cost, block_size, parallelism, salt, _ = hashed.split("$")
            computed = _scrypt(password, int(cost), int(block_size), int(parallelism), salt)
            matched = hmac.compare_digest(computed, hashed)
        else:
            matched = False
        if matched:
            self._remember(password, hashed)
        return matched

    def even_out(self) -> None:
        _scrypt("", self._cost, _BLOCK_SIZE, _PARALLELISM, "00")

    def knows(self, hashed: str) -> bool:
        return self._keyed(hashed) in self._proven

    def _remember(self, password: str, hashed: str) -> None:
        key = self._keyed(hashed)
        self._proven[key] = self._keyed(hashed + password)
        self._proven.move_to_end(key)
        if len(self._proven) > _MOST_REMEMBERED:
            self._proven.popitem(last=False)

    def _keyed(self, text: str) -> bytes:
        return hashlib.blake2b(_bytes(text), key=self._key, digest_size=15).digest()


@dataclass(slots=True)
class RationedVault:
    """For one mail. Calls `give_way` before scrypt, and `admit` before a guess: both may raise."""

    vault: Vault
    admit: Callable[[], None]
    give_way: Callable[[], None] = lambda: None
    _has_guessed: bool = False

    def hash(self, password: str) -> str:
        self.give_way()
        return self.vault.hash(password)

    def matches(self, password: str, hashed: str) -> bool:
        if not self.vault.knows(hashed):
            self._before_guess()
        return self.vault.matches(password, hashed)

    def knows(self, hashed: str) -> bool:
        return self.vault.knows(hashed)

    def even_out(self) -> None:
        if not self._has_guessed:
            self._before_guess()
            self.vault.even_out()

    def _before_guess(self) -> None:
        self.admit()
        self.give_way()
        self._has_guessed = True


def _scrypt(password: str, cost: int, block_size: int, parallelism: int, salt: str) -> str:
    key = hashlib.scrypt(
        _bytes(password),
        salt=bytes.fromhex(salt),
        n=2**cost,
        r=block_size,
        p=parallelism,
        maxmem=2**31 - 1,
        dklen=32,
    )
    return f"scrypt${cost}${block_size}${parallelism}${salt}${key.hex()}"


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
