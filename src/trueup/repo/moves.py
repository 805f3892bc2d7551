"""Where a deleted file or folder went, judged from the other changes of the same commit."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from trueup.repo.changes import Change
from trueup.syntax import paths

_MOST_COMPARED = 40
_MOST_SAMPLED = 24
_SAME_FILE = 0.6
_PART_OF_FILE = 0.25
#: Any folder may have an empty one, so it does not show where its own went.
_MARKERS = frozenset({".gitkeep", ".keep", "__init__.py", "py.typed"})


class Destination(NamedTuple):
    #: Several when it was split.
    paths: tuple[str, ...] = ()
    sure: bool = False


class Commit:
    """One commit's additions and deletions. `read` gives the new content of an added file, or a blob."""

    def __init__(self, changes: list[Change], read: Callable[[str, str], bytes]) -> None:
        self._lines = cache(lambda blob, path: _lines(read(blob, path)))
        self._deleted = {change.path: change for change in changes if change.status == "D"}
        self._added = [change for change in changes if change.status == "A"]

    def destination(self, path: str) -> Destination:
        return self._of_file(self._deleted[path]) if path in self._deleted else self._of_folder(path)

    def _of_file(self, gone: Change) -> Destination:
        copies = [change for change in self._added if change.new == gone.old]
        kin = copies or [
            each
            for each in self._added
            if paths.extension(each.path) == paths.extension(gone.path)
            or _stem(each.path) == _stem(gone.path)
        ]
        ranked = sorted(kin, key=lambda change: _likeness(gone.path, change.path), reverse=True)[
            :_MOST_COMPARED
        ]
        old = self._lines(gone.old, "") if ranked else set()
        if not copies:
            shares = {change.path: _overlap(old, self._lines(change.new, change.path)) for change in ranked}
            copies = [change for change in ranked if shares[change.path][:2] == (1, 1)]
            if not copies:
                return _by_content(shares)
        best = copies[0].path if len(copies) == 1 else next(each.path for each in ranked if each in copies)
        rivals = [
            each.path for each in copies if _likeness(gone.path, each.path) == _likeness(gone.path, best)
        ]
        # Two files of one line are the same by chance, unless their names agree too.
        is_telling = len(old) > 1 or _stem(gone.path) in _stem(best) or self._is_only_pair(gone, old)
        if not old and paths.name(gone.path) in _MARKERS:
            is_telling = self._is_same_folder(paths.parent(gone.path), paths.parent(best))
        return Destination(tuple(rivals), len(rivals) == 1) if is_telling else Destination()

    def _is_same_folder(self, old: str, new: str) -> bool:
        """By its name, or by another file that left the one and came to the other."""
        come = (each.path for each in self._added if paths.is_within(each.path, new))
        names = (paths.relative(path, new) for path in come if paths.name(path) not in _MARKERS)
        return paths.name(old) == paths.name(new) or any(
            paths.join(old, name) in self._deleted for name in names
        )

    def _is_only_pair(self, gone: Change, lines: set[bytes]) -> bool:
        return bool(lines) and sum(each.old == gone.old for each in self._deleted.values()) == 1

    def _of_folder(self, folder: str) -> Destination:
        inside = [change for path, change in self._deleted.items() if path.startswith(f"{folder}/")]
        inside = [change for change in inside if paths.name(change.path) not in _MARKERS] or inside
        sample = inside[:: len(inside) // _MOST_SAMPLED + 1]
        strays = 0
        choices = []
        for gone in sample:
            tail = gone.path[len(folder) :]
            moved = self._of_file(gone).paths
            choices.append([path[: -len(tail)] for path in moved if path.endswith(tail)])
            strays += bool(moved) and not any(path.endswith(tail) for path in moved)
        # A licence may have a twin in each subfolder. It goes with the rest.
        support = Counter(target for targets in choices for target in targets)
        best = [max(map(support.__getitem__, targets), default=0) for targets in choices]
        pairs = zip(choices, best, strict=True)
        votes = Counter(target for targets, most in pairs for target in targets if support[target] == most)
        ranked = sorted(votes, key=lambda target: (-votes[target], target))
        is_whole = (
            len(ranked) == 1 and strays * 8 <= len(sample) and votes[ranked[0]] >= len(sample) * _SAME_FILE
        )
        if is_whole and len(inside) == 1:
            # One file that leaves for some other folder does not take its own along.
            is_whole = any(part(folder) == part(ranked[0]) for part in (paths.name, paths.parent))
        return Destination(tuple(ranked[:3]), is_whole)


def _by_content(shares: dict[str, tuple[float, float, set[bytes]]]) -> Destination:
    """A move leaves one file with most of the old lines. A split leaves another with many of the rest."""
    ranked = sorted(shares, key=lambda path: -shares[path][0])
    if not ranked or shares[ranked[0]][0] < _PART_OF_FILE:
        return Destination()
    kept, made_of, lines = shares[ranked[0]]
    total = len(lines) / kept
    others = [path for path in ranked[1:] if len(shares[path][2] - lines) >= total * _PART_OF_FILE / 2]
    twins = [path for path in ranked[1:] if shares[path][0] == kept and path not in others]
    if others or twins:
        return Destination((ranked[0], *others, *twins)[:3])
    return Destination((ranked[0],), kept >= _SAME_FILE and made_of >= 0.5) if kept >= 0.4 else Destination()


def _lines(data: bytes) -> set[bytes]:
    """Closing braces and blank lines are in every file."""
    return {line for line in map(bytes.strip, data.splitlines()) if len(line) > 3}


def _overlap(old: set[bytes], new: set[bytes]) -> tuple[float, float, set[bytes]]:
    shared = old & new
    return (len(shared) / len(old), len(shared) / len(new), shared) if shared else (0, 0, shared)


def _stem(path: str) -> str:
    return paths.name(path).rpartition(".")[0] or paths.name(path)


def _likeness(old: str, new: str) -> tuple[bool, bool, int]:
    shared = len(set(old.split("/")[:-1]) & set(new.split("/")[:-1]))
    return paths.name(old) == paths.name(new), _stem(old) in _stem(new), shared
