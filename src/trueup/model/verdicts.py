"""What a rule concludes."""

from typing import NamedTuple


class Place(NamedTuple):
    """Characters of a file's decoded text, or with no `start` the whole file. `file` is a tree path."""

    file: str
    start: int | None = None
    end: int | None = None


class Fix(NamedTuple):
    """Text to put in an issue's place. Only a safe fix is ever applied; the rest are suggestions."""

    replacement: str
    safe: bool


class Verified(NamedTuple):
    place: Place


class Unverifiable(NamedTuple):
    place: Place
    why: str


class Broken(NamedTuple):
    place: Place | None
    message: str
    evidence: tuple[str, ...] = ()
    fix: Fix | None = None
    #: Strong likelihood, short of proof, lowers an error to a warning.
    proven: bool = True
    #: What the issue is about, for its fingerprint: no line number, count, date or secret.
    #: Left empty, it is the text at `place`.
    subject: str = ""


Verdict = Verified | Unverifiable | Broken


class Pause:
    """A rule yields this when it has set git to work, and the other rules run meanwhile."""
