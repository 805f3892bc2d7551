"""`--since`: only what a change broke."""

from collections import Counter
from collections.abc import Callable

from trueup.model.report import Issue, Report
from trueup.repo.commit_tree import merge_base
from trueup.repo.revisions import Revision
from trueup.repo.tree import Tree
from trueup.repo.worktree import WorkTree
from trueup.rules import RULES
from trueup.syntax import paths


def only_new(report: Report, tree: WorkTree, ref: str, inspect: Callable[[Tree], Report]) -> Report:
    """`report` less the issues that the merge base with `ref` already had, even in a file since moved."""
    base = merge_base(tree, ref)
    if not report.issues or not base.history.head:
        return report
    old = inspect(base).issues
    files = {paths.join(tree.scope, issue.file) for issue in old if issue.file}
    gone = [file for file in files if file not in tree.file_set or file in tree.listing.links]
    fates = tree.history.fates(gone, Revision(1, base.history.head.commit), tree)()
    moved = {file: fate.moved_to[0] for file, fate in fates.items() if fate.moved_to}
    moved |= {file: real for file in gone if (real := tree.resolve(file)) and real != file}

    def identity(issue: Issue, renamed: dict[str, str]) -> tuple[str, str, str]:
        file = paths.join(tree.scope, issue.file) if issue.file else ""
        return issue.rule, renamed.get(file, file), issue.subject

    debt = Counter(identity(issue, moved) for issue in old if issue.rule != "incomplete-scan")
    old_lines = {(identity(issue, moved), issue.excerpt) for issue in old}
    forgiven = set()
    # Where a fault is there twice and was there once, the unchanged line is the old one.
    for issue in sorted(report.issues, key=lambda each: (identity(each, {}), each.excerpt) not in old_lines):
        if debt[identity(issue, {})] > 0:
            debt[identity(issue, {})] -= 1
            forgiven.add(issue)
    issues = tuple(issue for issue in report.issues if issue not in forgiven)
    broken = len({(each.file, each.line, each.column) for each in issues if RULES[each.rule].judges_claims})
    left_out = [f"{len(forgiven)} of the issues are older than {ref}, and not shown"] if forgiven else []
    return report._replace(
        issues=issues, claims=report.claims._replace(broken=broken), notes=(*report.notes, *left_out)
    )
