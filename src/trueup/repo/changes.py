"""What changed between two states of a repository, as git's raw diff records."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from trueup.model.errors import Unreadable
from trueup.repo.git import Git, GitFailed, to_text

if TYPE_CHECKING:
    from trueup.repo.worktree import WorkTree

RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules")
_RECORD = re.compile(r":\d+ \d+ ([0-9a-f]+) ([0-9a-f]+) ([A-Z])\0([^\0]*)\0|([0-9a-f]{40,64})\0")


class Change(NamedTuple):
    #: A, D, M or T.
    status: str
    path: str
    #: Blob ids. `new` is empty for a file on disk that git has not hashed.
    old: str
    new: str


def parse(text: str) -> list[Change]:
    return [
        Change(status, path, old, new)
        for old, new, status, path, header in _RECORD.findall(text)
        if not header
    ]


def between(git: Git, pairs: list[tuple[str, str]], statuses: str) -> dict[str, list[Change]]:
    """For each (older, newer) pair of commits, by its newer one. A lone commit stands for its own change."""
    feed = "".join(f"{newer} {older}".strip() + "\n" for older, newer in pairs).encode()
    found: dict[str, list[Change]] = {newer: [] for _, newer in pairs}
    current: list[Change] = []
    try:
        output = (
            git.run("diff-tree", "--stdin", "-r", *RAW, f"--diff-filter={statuses}", feed=feed)
            if pairs
            else b""
        )
    except GitFailed:
        return found
    for old, new, status, path, header in _RECORD.findall(to_text(output)):
        if header:
            current = found.setdefault(header, [])
        else:
            current.append(Change(status, path, old, new))
    return found


def uncommitted(tree: WorkTree) -> Iterator[Change]:
    """The files added and deleted since HEAD, staged or not, and the staged edits."""
    assert tree.git
    try:
        staged = parse(to_text(tree.git.run("diff-index", "--cached", *RAW, "HEAD", "--")))
    except GitFailed:
        return
    for change in staged:
        if change.path not in tree.state.deleted and (
            change.status != "D" or change.path not in tree.file_set
        ):
            yield change
    added = {change.path for change in staged if change.status == "A"}
    yield from (
        Change("D", path, blob, "") for path, blob in sorted(tree.state.deleted.items()) if path not in added
    )
    yield from (Change("A", path, "", "") for path in sorted(tree.state.untracked))


def unstaged(tree: WorkTree) -> list[Change]:
    """The files edited on disk. Git may hash them to be sure, so the repository's filters are turned off."""
    assert tree.git
    try:
        listed = tree.git.start("config", "-z", "--name-only", "--get-regexp", r"^filter\.").output(
            accept=(0, 1)
        )
        filters = sorted({name.rpartition(".")[0] for name in to_text(listed).split("\0") if name})
        if any("=" in name for name in filters):
            return []
        keys = ("clean=", "process=", "required=false")
        off = [word for name in filters for key in keys for word in ("-c", f"{name}.{key}")]
        touched = parse(to_text(tree.git.run(*off, "diff-files", *RAW, "--diff-filter=M")))
    except GitFailed:
        return []
    return [change for change in touched if _differs(tree, change)]


def _differs(tree: WorkTree, change: Change) -> bool:
    """Git lists a file whose time alone has changed, as every file's has in a copied checkout."""
    import hashlib

    try:
        data = tree.read(change.path)
    except Unreadable:
        return False
    algorithm = "sha1" if len(change.old) == 40 else "sha256"
    blobs = (b"blob %d\0%b" % (len(each), each) for each in (data, data.replace(b"\r\n", b"\n")))
    return all(
        hashlib.new(algorithm, blob, usedforsecurity=False).hexdigest() != change.old for blob in blobs
    )
