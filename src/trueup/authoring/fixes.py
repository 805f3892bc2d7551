"""The safe fixes of a report, as one edit a file."""

from collections.abc import Iterator
from typing import NamedTuple

from trueup.model.edits import Edit
from trueup.model.errors import TrueupError
from trueup.model.report import Issue, Report
from trueup.repo.worktree import WorkTree
from trueup.syntax import paths
from trueup.syntax.content_filter import mask_secrets
from trueup.syntax.decoding import decode
from trueup.syntax.lines import Lines


class Mending(NamedTuple):
    #: The file's tree path.
    file: str
    edit: Edit
    fixes: int


def plan(tree: WorkTree, report: Report) -> Iterator[Mending]:
    by_file: dict[str, list[Issue]] = {}
    for issue in report.issues:
        if issue.file and issue.fix and issue.fix.safe:
            by_file.setdefault(paths.join(tree.scope, issue.file), []).append(issue)
    for file, issues in by_file.items():
        yield _mend(tree, file, issues)


def _mend(tree: WorkTree, file: str, issues: list[Issue]) -> Mending:
    before = tree.read(file)
    decoded = decode(before)
    lines = Lines(mask_secrets(decoded.text))
    pieces, position = [], 0
    for issue in issues:
        assert issue.fix and issue.line and issue.column and issue.end_line and issue.end_column
        if issue.end_line > len(lines) or lines.line(issue.line) != issue.excerpt:
            raise TrueupError(f"{file} changed while it was being checked, and was left alone; run again")
        start = lines.offset(issue.line, issue.column)
        if start >= position:
            pieces += [decoded.text[position:start], issue.fix.replacement]
            position = lines.offset(issue.end_line, issue.end_column)
    try:
        after = decoded.encode("".join(pieces) + decoded.text[position:])
    except UnicodeEncodeError:
        raise TrueupError(
            f"{file} is in {decoded.encoding}, which cannot hold the new name; save it as UTF-8"
        ) from None
    return Mending(file, Edit(tree.absolute(file), before, after), len(pieces) // 2)
