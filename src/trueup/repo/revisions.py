"""The commits that wrote the instruction files, from one `git log` that stops where they were added."""

from collections.abc import Iterable
from typing import NamedTuple

from trueup.model.errors import BadContent
from trueup.repo import changes
from trueup.repo.git import Git, Process, to_bytes, to_text
from trueup.repo.objects import Objects
from trueup.syntax import paths
from trueup.syntax.decoding import decode

#: A file often began under the other name.
_FORMER_NAMES = ("AGENTS.md", "CLAUDE.md")


class Revision(NamedTuple):
    #: 0 is HEAD, and older commits count up.
    age: int
    commit: str


def start_log(git: Git, span: str, files: Iterable[str], *options: str) -> Process:
    """A first-parent log of the commits that touch `files`. `read_log` reads it."""
    process = git.start(
        "--literal-pathspecs", "log", "--first-parent", "-m", "--format=%x01%H %P%x02%cs", *changes.RAW, *options, "--stdin"
    )  # fmt: skip
    process.send(to_bytes("\n".join([span, "--", *(file for file in files if "\n" not in file), ""])))
    return process


class Entry(NamedTuple):
    commit: str
    parent: str
    date: str
    changes: list[changes.Change]


def read_log(process: Process) -> Iterable[Entry]:
    """Each commit as git prints it, and again with more of its changes if it comes in pieces."""
    for record in process.records(b"\x01"):
        head, _, body = to_text(record).partition("\0")
        ids, _, date = head.partition("\x02")
        if date and body.endswith("\0"):
            commit, parent, *_ = [*ids.split(), ""]
            yield Entry(commit, parent, date, changes.parse(body))


class Revisions:
    def __init__(
        self, git: Git, objects: Objects, head: str, files: list[str], companions: list[str]
    ) -> None:
        self._objects = objects
        self._head = Revision(0, head)
        self._pending = {file for file in files if objects.read(f"{head}:{file}") is not None}
        former = {
            paths.join(paths.parent(file), name)
            for file in files
            for name in _FORMER_NAMES
            if file.endswith(_FORMER_NAMES)
        }
        self._former = former
        self._log = (
            start_log(git, head, sorted(self._pending | former | set(companions))) if self._pending else None
        )
        #: Each file's versions, newest first.
        self._versions: dict[str, list[tuple[Revision, changes.Change]]] = {}
        self._texts: dict[str, str] = {}

    def _read(self) -> None:
        log, self._log = self._log, None
        ages = {self._head.commit: 0}
        for entry in read_log(log) if log else ():
            revision = Revision(ages.setdefault(entry.commit, len(ages)), entry.commit)
            for change in entry.changes:
                versions = self._versions.setdefault(change.path, [])
                if not versions or versions[-1][0] != revision:
                    versions.append((revision, change))
                if change.status == "D" and change.path in self._former:
                    self._pending.add(change.path)
                elif change.status == "A":
                    self._pending.discard(change.path)
            if log and not self._pending:
                log.stop()
                break

    def edits(self, file: str) -> list[Revision]:
        """Newest first."""
        self._read()
        return [revision for revision, _ in self._versions.get(file, ())]

    def written(self, file: str, text: str) -> Revision | None:
        """The oldest commit since which `file` has said `text`, or None when HEAD's version does not."""
        self._read()
        oldest = self._run(file, text, 0)
        for name in _FORMER_NAMES if oldest else ():
            former = paths.join(paths.parent(file), name)
            if oldest and former != file:
                oldest = self._run(former, text, oldest.age + 1) or oldest
        return oldest

    def _run(self, file: str, text: str, youngest: int) -> Revision | None:
        oldest = None
        for revision, change in self._versions.get(file, ()):
            if revision.age >= youngest:
                if text not in self._text(change.new):
                    break
                oldest = revision
        return oldest

    def _text(self, blob: str) -> str:
        if blob not in self._texts:
            try:
                self._texts[blob] = decode(self._objects.read(blob) or b"").text
            except BadContent:
                self._texts[blob] = ""
        return self._texts[blob]
