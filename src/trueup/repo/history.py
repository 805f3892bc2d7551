"""`History`: when a line was written, what was there then, and where it went.

Every question is asked for many claims at once, so that a run makes a bounded number of git calls. With no
git, no commit or missing objects, the answers are empty.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from trueup.model.errors import Unreadable
from trueup.repo import changes, objects, revisions
from trueup.repo.changes import Change
from trueup.repo.git import GitFailed, Process, to_bytes, to_text
from trueup.repo.revisions import Revision
from trueup.syntax import paths

if TYPE_CHECKING:
    from trueup.repo.tree import Tree
    from trueup.repo.worktree import WorkTree

_MOST_EDITED = 30
_LONGEST_CHAIN = 6
#: Seconds. Files that were unpacked or copied together differ a little.
_SAME_SITTING = 60

#: The file comes first.
WordInFile = tuple[str, str]


class Fate(NamedTuple):
    #: Empty when the change is not committed yet, and None when git cannot say.
    commit: str | None
    date: str = ""
    #: Where it is now: nowhere, one place, or several after a split.
    moved_to: tuple[str, ...] = ()
    sure: bool = False

    @property
    def when(self) -> str:
        if self.commit is None:
            return "after this was written"
        return (
            f"in {self.commit[:7]} ({self.date})" if self.commit else "in a change that is not yet committed"
        )


class History:
    def __init__(self, tree: WorkTree, commit: str | None = None) -> None:
        """The past of the work tree or, given one, of `commit`."""
        self._tree = tree
        self._commit = commit
        self._revisions: revisions.Revisions | None = None

    @cached_property
    def _asking(self) -> Process | None:
        asked = ("rev-parse", "--is-shallow-repository", self._commit or "HEAD", "--")
        return self._tree.git.start(*asked) if self._tree.git else None

    @cached_property
    def _facts(self) -> list[str]:
        try:
            return to_text(self._asking.output()).split() if self._asking else []
        except GitFailed:
            return []

    @property
    def head(self) -> Revision | None:
        return Revision(0, self._facts[1]) if self._facts else None

    @cached_property
    def limitation(self) -> str:
        """Why less evidence is at hand than a full clone would give, or ""."""
        if not self._facts:
            return "there is no commit yet" if self._tree.git else "there is no git history"
        if self._facts[0] == "true":
            return "this is a shallow clone (git fetch --unshallow brings the rest)"
        try:
            packs = os.listdir(os.path.join(self._tree.root, ".git", "objects", "pack"))
        except OSError:
            packs = []
        return "this is a partial clone" if any(name.endswith(".promisor") for name in packs) else ""

    def follow(self, files: list[str], companions: list[str]) -> None:
        """Start reading the history of the instruction files, while the caller parses them."""
        if self._tree.git and not self._revisions and self._asking:
            self._revisions = revisions.Revisions(
                self._tree.git, self._tree.objects, self._commit or "HEAD", files, companions
            )

    def written(self, file: str, text: str) -> Revision | None:
        """The oldest commit since which a followed file has said `text`."""
        return self._revisions.written(file, text) if self._revisions else None

    def milestones(self, file: str) -> list[Revision]:
        """A few of the commits that wrote a followed file, its first and last among them."""
        edits = self._revisions.edits(file) if self._revisions else []
        return [*edits[: -1 : len(edits) // 2 + 1], *edits[-1:]]

    def is_newer(self, file: str, *, than: str) -> bool:
        """Whether one followed file last changed after another. File times decide only with no git."""
        if not self._tree.git:
            return self._tree.written_at(file) > self._tree.written_at(than) + _SAME_SITTING
        if not self._revisions:
            return False
        mine, theirs = self._revisions.edits(file), self._revisions.edits(than)
        return bool(mine and theirs and mine[0].age < theirs[0].age) and not self._is_edited(than)

    def _is_edited(self, file: str) -> bool:
        return self._content("", file).split() != self.read(f"HEAD:{file}").split()

    def losses(self, asked: Mapping[WordInFile, Revision]) -> Callable[[], dict[WordInFile, Fate]]:
        """Set git finding when each file lost that word. The function returned waits for the answer."""
        git, head = self._tree.git, self.head
        fates = dict.fromkeys(asked, Fate(None))
        if not git or not head or not asked:
            return lambda: fates
        #: For each file, the words still undated and how often it has each today.
        pending: dict[str, dict[str, int]] = {}
        for file, word in asked:
            pending.setdefault(file, {})[word] = _count(word, self._content("", file))
        log = revisions.start_log(git, f"{max(asked.values()).commit}..{head.commit}", sorted(pending))

        def date(file: str, blob: str, fate: Fate) -> None:
            data = self.read(blob)
            for word in [word for word, count in pending[file].items() if _count(word, data) > count]:
                fates[file, word] = fate
                del pending[file][word]

        def answer() -> dict[WordInFile, Fate]:
            for file in pending:
                date(file, f"{head.commit}:{file}", Fate(""))
            for entry in revisions.read_log(log):
                for change in (change for change in entry.changes if pending.get(change.path)):
                    date(change.path, change.old, Fate(entry.commit, entry.date))
                if not any(pending.values()):
                    break
            log.stop()
            return fates

        return answer

    def read(self, name: str) -> bytes:
        """A blob by its id, or by `commit:path`. Empty when it is not at hand."""
        return (self._tree.objects.read(name) if self._tree.git else None) or b""

    def subject(self, commit: str) -> str:
        return to_text(self.read(commit)).partition("\n\n")[2].partition("\n")[0]

    def at(self, revision: Revision) -> Tree:
        from trueup.repo.commit_tree import commit_tree

        return commit_tree(self._tree, revision.commit)

    @cached_property
    def _uncommitted(self) -> list[Change]:
        return list(changes.uncommitted(self._tree)) if self.head and not self._commit else []

    def changes_since(
        self, wanted: Iterable[Revision], statuses: str
    ) -> Callable[[], list[tuple[int, Change]]]:
        """Set git listing the changes made since the oldest of `wanted`.

        The function returned waits for them, and gives each with the age of the revision that it followed.
        """
        git, head = self._tree.git, self.head
        if not git or not head:
            return list
        steps = list(pairwise(sorted({head, *wanted})))
        committed = changes.between(git, [(older.commit, newer.commit) for newer, older in steps], statuses)

        def answer() -> list[tuple[int, Change]]:
            found = committed()
            pending = [change for change in self._uncommitted if change.status in statuses]
            return [(0, change) for change in pending] + [
                (older.age, change) for newer, older in steps for change in found[newer.commit]
            ]

        return answer

    def maybe_edited(self, files: list[str]) -> list[Change]:
        """Those of `files` that were written last, as edits that may not be staged.

        Git could say for sure, but in a fresh checkout it hashes every file to do so, through its filters.
        """
        if not self.head or self._commit:
            return []
        times = {file: time for file in files if (time := self._tree.written_at(file))}
        newest = sorted(times, key=times.__getitem__)[-_MOST_EDITED:]
        return [Change("M", file, f"{self.head.commit}:{file}", "") for file in newest if "\n" not in file]

    def read_all(self, blobs: list[str]) -> Iterator[bytes]:
        """Set git unpacking many blobs, and give them as they come."""
        return objects.stream(self._tree.git, blobs) if self._tree.git and blobs else iter(())

    def _last_removals(self, wanted: set[str], since: Revision) -> Callable[[], dict[str, revisions.Entry]]:
        """The latest commit after `since` that removed each file, or a file in each folder."""
        git, head = self._tree.git, self.head
        if not git or not head or not wanted or since.commit == head.commit:
            return dict
        log = revisions.start_log(git, f"{since.commit}..{head.commit}", sorted(wanted), "--diff-filter=D")

        def answer() -> dict[str, revisions.Entry]:
            found: dict[str, revisions.Entry] = {}
            for entry in revisions.read_log(log):
                for path in wanted & {above for each in entry.changes for above in paths.upward(each.path)}:
                    found.setdefault(path, entry)
                if len(found) == len(wanted):
                    break
            log.stop()
            return found

        return answer

    def fates(self, gone: Collection[str], since: Revision, now: Tree) -> Callable[[], dict[str, Fate]]:
        """Set git finding what became of each path that was removed after `since`."""
        first_steps = self._next_steps(set(gone), since)
        return lambda: self._followed(first_steps(), since, now)

    def _followed(self, fates: dict[str, Fate], since: Revision, now: Tree) -> dict[str, Fate]:
        """Along each chain of moves to `now`."""
        for _ in range(_LONGEST_CHAIN):
            lost = {
                path: fate for path, fate in fates.items() if fate.sure and not now.exists(fate.moved_to[0])
            }
            steps = self._next_steps({fate.moved_to[0] for fate in lost.values()}, since)()
            if not steps:
                break
            fates |= {path: steps.get(fate.moved_to[0], fate) for path, fate in lost.items()}
        for path, fate in fates.items():
            present = tuple(filter(now.exists, fate.moved_to))
            fates[path] = fate._replace(moved_to=present, sure=fate.sure and bool(present))
        return fates

    def _next_steps(self, gone: set[str], since: Revision) -> Callable[[], dict[str, Fate]]:
        if not self._tree.git or not gone:
            return dict
        deleted = {
            path for each in self._uncommitted if each.status == "D" for path in paths.upward(each.path)
        }
        removals = self._last_removals(gone - deleted, since)
        return lambda: self._destinations(gone & deleted, removals())

    def _destinations(self, uncommitted: set[str], removals: dict[str, revisions.Entry]) -> dict[str, Fate]:
        from trueup.repo.moves import Commit

        assert self._tree.git
        pending = Commit(self._uncommitted, self._content)
        fates = {path: Fate("", "", *pending.destination(path)) for path in sorted(uncommitted)}
        pairs = sorted({(entry.parent, entry.commit) for entry in removals.values()})
        commits = {
            commit: Commit(found, self._content)
            for commit, found in changes.between(self._tree.git, pairs, "AD")().items()
        }
        for path, entry in sorted(removals.items()):
            fates[path] = Fate(entry.commit, entry.date, *commits[entry.commit].destination(path))
        return fates

    def _content(self, blob: str, path: str) -> bytes:
        try:
            return self.read(blob) if blob else self._tree.read(path)
        except Unreadable:
            return b""


def _count(word: str, data: bytes) -> int:
    name = to_bytes(word)
    return (
        len(re.findall(rb"%b(?<![\w:-]%b)(?![\w-]|:\w)" % ((re.escape(name),) * 2), data))
        if name in data
        else 0
    )
