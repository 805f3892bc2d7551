"""`trueup doctor`."""

import argparse
import sys

from trueup.cli import options, terminal
from trueup.config.settings import Settings
from trueup.model.report import Report
from trueup.repo.worktree import WorkTree


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_path(parser)
    options.add_json(parser)
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="list unverifiable claims and skipped files"
    )
    parser.add_argument("--strict", action="store_true", help="exit 1 on warnings too")
    mending = parser.add_mutually_exclusive_group()
    mending.add_argument("--fix", action="store_true", help="mend what is proven, and report what is left")
    mending.add_argument("--diff", action="store_true", help="print what --fix would do, as a patch")
    parser.add_argument("--since", metavar="REF", help="report only what broke since the merge base with REF")
    parser.add_argument(
        "--agent", action="append", default=[], metavar="NAME", help="check what this agent loads"
    )
    options.add_max_entries(parser)


def run(args: argparse.Namespace) -> int:
    tree, report = _examine(args)
    if args.diff or args.fix:
        from trueup.cli import mending

        if args.diff:
            return mending.print_patch(tree, report)
        if mending.apply_fixes(tree, report):
            tree, report = _examine(args)
    if args.json:
        terminal.print_json(report.as_json())
    else:
        from trueup.reports import text

        sys.stdout.write(text.render(report, colour=terminal.wants_colour(), verbose=args.verbose))
    return int(report.status == "broken" or (args.strict and report.status != "healthy"))


def _examine(args: argparse.Namespace) -> tuple[WorkTree, Report]:
    with terminal.progress("trueup: still checking..."), WorkTree(args.path, args.max_entries) as tree:
        from trueup.engine.doctor import examine

        return tree, examine(
            tree, Settings(agents=tuple(args.agent), max_entries=args.max_entries), since=args.since
        )
