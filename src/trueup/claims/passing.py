"""Names that text gives in passing, with nothing to set them apart from its words."""

import re
from collections.abc import Iterator

from trueup.claims import shapes

_PATH = re.compile(
    r"(?<![^\s(\[\"'|])(?=[\w-]*+(?:/|\.[\w./]))[\w.-]++(?:/[\w.\u0300-\u036f-]*+)*+(?![^\s,;:)\]|])"
)
_HUMPED = re.compile(r"(?<![^\s(/|,])[A-Za-z][a-z]++(?:[A-Z][a-z]++)++(?![\w*-]|[./]\w*\.\w|\.\w)")
#: Far quicker to search for, and in few blocks.
_SIGN_OF_A_PATH = re.compile(r"[./](?:(?<=/)|\w)")
_HUMP = re.compile(r"[A-Z](?<=[a-z].)")
_BEFORE_A_PLACEHOLDER = r"(?:[\w.-]+/){2,}(?=[^/ ]*(?:<[\w -]+>|\{[\w-]+\}))"


def paths(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for match in _PATH.finditer(text, start, end) if _SIGN_OF_A_PATH.search(text, start, end) else ():
        path = match[0].rstrip(".")
        if (shapes.has_file_extension(path) or path.endswith("/")) and shapes.split_path(path)[0]:
            yield match.start(), match.start() + len(path)


def symbols(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """`WorkerPool` and `startJob` are no English."""
    if _HUMP.search(text, start, end):
        yield from (match.span() for match in _HUMPED.finditer(text, start, end))


def folder_before_a_placeholder(text: str) -> str:
    """`data/users/` of `data/users/<id>.json`, or ""."""
    match = re.match(_BEFORE_A_PLACEHOLDER, text) if "<" in text or "{" in text else None
    return match[0] if match else ""
