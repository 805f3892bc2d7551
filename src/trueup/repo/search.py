"""Finding many words in many files in one pass."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

_WORD_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
#: A search is set up afresh once this many matches of settled words have been thrown away.
_MOST_WASTED = 500

Finder = Callable[[bytes], Iterable[tuple[int, int, int]]]


def occurrences(
    wanted: set[bytes], contents: Iterable[tuple[str, bytes]]
) -> Iterator[tuple[bytes, str, bytes, int]]:
    """Each whole-word occurrence, as (word, file, content, offset).

    The caller takes a word out of `wanted` when it has seen enough of it. The search ends with the last one.
    """
    words = sorted(wanted)
    find, wasted = _finder(words), 0
    for file, data in contents if wanted else ():
        for index, start, end in find(data):
            word = words[index]
            if word not in wanted:
                wasted += 1
            elif (start == 0 or data[start - 1] not in _WORD_BYTES) and (
                end == len(data) or data[end] not in _WORD_BYTES
            ):
                yield word, file, data, start
        if not wanted:
            return
        if wasted > max(_MOST_WASTED, 4 * len(words)):
            words = sorted(wanted)
            find, wasted = _finder(words), 0


def _finder(words: Collection[bytes]) -> Finder:
    try:
        from ahocorasick_rs import BytesAhoCorasick
    except ImportError:
        # It has no wheel for the newest Python or a rare machine. This finds the same, more slowly.
        return lambda data: [
            (index, *match.span())
            for index, word in enumerate(words)
            if word in data
            for match in re.finditer(re.escape(word), data)
        ]
    automaton = BytesAhoCorasick(words)
    return lambda data: automaton.find_matches_as_indexes(data, overlapping=True)
