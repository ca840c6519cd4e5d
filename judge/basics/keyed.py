"""Digests under one of the judge's secret keys."""

import hmac
from functools import lru_cache


def keyed_digest(key: bytes, data: bytes) -> bytes:
    """HMAC-SHA256."""
    keyed = _set_up(key).copy()
    keyed.update(data)
    return keyed.digest()


@lru_cache(maxsize=8)  # it costs more than the digest of a short text
def _set_up(key: bytes) -> hmac.HMAC:
    return hmac.new(key, digestmod="sha256")
