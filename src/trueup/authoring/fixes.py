"""The safe fixes of a report, as one edit a file."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from trueup.model.edits import Edit
from trueup.model.errors import TrueupError
from trueup.model.report import Issue, Report
from trueup.repo.worktree import WorkTree
from trueup.syntax import paths
from trueup.syntax.content_filter import mask_secrets
from trueup.syntax.decoding import decode
from trueup.syntax.lines import Lines

_MOST_ROUNDS = 4


class Mending(NamedTuple):
    #: The file's tree path.
    file: str
    edit: Edit
    fixes: int


def plan(tree: WorkTree, report: Report, examine: Callable[[Mapping[str, str]], Report]) -> list[Mending]:
    """One fix can uncover the next, so `examine` checks the mended texts again before any is written."""
    originals: dict[str, bytes] = {}
    texts: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for _ in range(_MOST_ROUNDS):
        by_file: dict[str, list[Issue]] = {}
        for issue in report.issues:
            if issue.file and issue.fix and issue.fix.safe:
                by_file.setdefault(paths.join(tree.scope, issue.file), []).append(issue)
        if not by_file:
            break
        for file, issues in by_file.items():
            if file not in originals:
                originals[file] = tree.read(file)
            texts[file] = _mended(file, texts.get(file, decode(originals[file]).text), issues)
            counts[file] += len(issues)
        report = examine(texts)
    return [
        Mending(file, Edit(tree.absolute(file), before, _encoded(file, before, texts[file])), counts[file])
        for file, before in originals.items()
    ]


def _mended(file: str, text: str, issues: list[Issue]) -> str:
    lines = Lines(mask_secrets(text))
    pieces, position = [], 0
    for issue in issues:
        assert issue.fix and issue.line and issue.column and issue.end_line and issue.end_column
        if issue.end_line > len(lines) or lines.line(issue.line) != issue.excerpt:
            raise TrueupError(f"{file} changed while it was being checked, and was left alone; run again")
        start = lines.offset(issue.line, issue.column)
        if start >= position:
            pieces += [text[position:start], issue.fix.replacement]
            position = lines.offset(issue.end_line, issue.end_column)
    return "".join(pieces) + text[position:]


def _encoded(file: str, before: bytes, text: str) -> bytes:
    decoded = decode(before)
    try:
        return decoded.encode(text)
    except UnicodeEncodeError:
        cause = f"{file} is in {decoded.encoding}, which cannot hold the new name"
        raise TrueupError(f"{cause}; save it as UTF-8") from None
