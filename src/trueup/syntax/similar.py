"""Near names, for "closest: ..." hints."""

import re
from collections.abc import Iterable

_MOST_COMPARED = 2000


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name most like `name`: by spelling, else one that is a whole part of it."""
    from difflib import get_close_matches

    choices = sorted(set(known) - {name})[:_MOST_COMPARED]
    if matches := get_close_matches(name[:200], choices, 1, cutoff):
        return matches[0]
    parts = re.split(r"[:/._-]", name)
    return next((choice for choice in choices if choice == parts[-1]), None)
