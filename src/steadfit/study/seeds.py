"""Seeds come from names, so that adding to a study changes none of its numbers."""

import hashlib


def seed_for(*names: object) -> int:
    """A seed of 31 bits, which is what R takes."""
    digest = hashlib.sha256("\0".join(map(str, names)).encode()).digest()
    return int.from_bytes(digest[:4]) >> 1
