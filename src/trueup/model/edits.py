"""A change to one file, planned and not yet made."""

from typing import NamedTuple


class Edit(NamedTuple):
    #: Absolute.
    path: str
    #: The bytes that the plan was made from, or None when there was no file.
    before: bytes | None
    after: bytes
