"""Version numbers and ranges, only as far as a sentence such as "Node 18" needs them.

npm's, Python's, Cargo's, Composer's and Ruby's ranges differ in detail, and agree on what is read here: where
each alternative starts, and whether it has an end.
"""

import re
from typing import NamedTuple

Version = tuple[int, ...]

_BOUND = re.compile(r"(>=|<=|==|!=|~=|~>|[<>^~=]?)\s*[a-z@-]*?v?(\d{1,9}(?:\.\d{1,9})*)")


class Range(NamedTuple):
    lowest: Version
    #: The first version that is too new, or None when it has no end.
    limit: Version | None
    #: Whether it names one version, and not a span of them.
    is_pin: bool

    def admits(self, claimed: Version) -> bool:
        """Whether some version that starts with `claimed` is in the range."""
        shared = min(len(claimed), len(self.lowest))
        return claimed[:shared] >= self.lowest[:shared] and (
            self.limit is None or claimed < _trimmed(self.limit)
        )


def version(text: str) -> Version:
    return tuple(int(part) for part in re.findall(r"\d{1,9}", text)[:3])


def ranges(text: str) -> list[Range]:
    """One for each alternative. None for what names no version, such as `latest` or `workspace:*`."""
    if re.search(r"[/$#]|catalog:|workspace:|link:|file:|nightly|lts", text):
        return []
    found = [_range(_BOUND.findall(choice)) for choice in re.split(r"\|+|;", text[:200].partition("+sha")[0])]
    return [each for each in found if each]


def _range(bounds: list[tuple[str, str]]) -> Range | None:
    starts = [(operator, version(number)) for operator, number in bounds if operator not in ("<", "<=", "!=")]
    if not starts:
        return None
    operator, lowest = starts[0]
    ends = [
        version(number) if sign == "<" else _next(version(number))
        for sign, number in bounds
        if sign.startswith("<")
    ]
    if operator.startswith(">") or len(starts) > 1:
        return Range(lowest, min(ends, default=None), is_pin=False)
    if operator == "^":
        return Range(lowest, _next(lowest[: 1 if lowest[0] else 2]), is_pin=False)
    if operator in ("~=", "~>"):
        return Range(lowest, _next(lowest[:-1] or lowest), is_pin=False)
    return Range(lowest, _next(lowest[:2]), is_pin=operator != "~")


def _next(number: Version) -> Version:
    return (*number[:-1], number[-1] + 1)


def _trimmed(number: Version) -> Version:
    while len(number) > 1 and number[-1] == 0:
        number = number[:-1]
    return number
