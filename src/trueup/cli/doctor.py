"""`trueup doctor`."""

import argparse
import os
import sys
from importlib import import_module

from trueup import __version__
from trueup.cli import options, terminal
from trueup.config.load import load_settings
from trueup.config.settings import Flags, Settings
from trueup.model.errors import UsageError
from trueup.model.report import Report
from trueup.repo.worktree import WorkTree
from trueup.rules import RULES
from trueup.syntax import paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_path(parser)
    _add_output(parser)
    _add_choice(parser)
    writing = parser.add_argument_group("changes").add_mutually_exclusive_group()
    writing.add_argument("--fix", action="store_true", help="mend what is proven, and report what is left")
    writing.add_argument("--diff", action="store_true", help="print what --fix would do, as a patch")
    writing.add_argument("--write-baseline", metavar="FILE", help="record today's issues in FILE, and exit 0")
    options.add_max_entries(parser)


def _add_output(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    formats = group.add_mutually_exclusive_group()
    options.add_json(formats)
    formats.add_argument("--format", choices=("text", "json", "sarif", "github"), help="the report's format")
    group.add_argument(
        "-v", "--verbose", action="store_true", help="list unverifiable claims and skipped files"
    )
    group.add_argument("--strict", action="store_true", help="exit 1 on warnings too")
    group.add_argument("--exit-zero", action="store_true", help="exit 0 whatever is found")


def _add_choice(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what to report")
    for flag, metavar, purpose in (
        ("--select", "RULES", "run only these rules, separated by commas"),
        ("--ignore", "RULES", "do not run these rules"),
        ("--agent", "NAME", "check what this agent loads"),
    ):
        group.add_argument(flag, type=_names, action="extend", metavar=metavar, help=purpose)
    group.add_argument("--since", metavar="REF", help="report only what broke since the merge base with REF")
    group.add_argument("--baseline", metavar="FILE", help="leave out the issues recorded in FILE")
    group.add_argument("--config", metavar="FILE", help="read this configuration, not the nearest one")


def _names(text: str) -> list[str]:
    if names := text.replace(",", " ").split():
        return names
    raise argparse.ArgumentTypeError("it needs at least one name")


def run(args: argparse.Namespace) -> int:
    if args.write_baseline is not None:
        return _write_baseline(args)
    code = _diagnose(args)
    return 0 if args.exit_zero else code


def _diagnose(args: argparse.Namespace) -> int:
    tree, settings, report = _examine(args)
    if args.diff or args.fix:
        from trueup.cli import mending

        if args.diff:
            return mending.print_patch(tree, settings, report, args.since)
        if mending.apply_fixes(tree, settings, report, args.since):
            tree, _, report = _examine(args)
    _print(report, tree, args)
    return int(report.status == "broken" or (args.strict and report.status != "healthy"))


def _write_baseline(args: argparse.Namespace) -> int:
    from trueup.engine import baseline
    from trueup.reports.text import counted

    if args.since is not None:
        raise UsageError("--write-baseline records every issue, so it cannot be used with --since")
    tree, settings, report = _examine(args)
    baseline.record(args.write_baseline, report, tree.scope, settings)
    if args.json or args.format not in (None, "text"):
        _print(report, tree, args)
    terminal.tell(f"recorded {counted(len(report.issues), 'issue')} in {args.write_baseline}")
    return 0


def _examine(args: argparse.Namespace) -> tuple[WorkTree, Settings, Report]:
    flags = Flags(
        config=args.config,
        select=args.select and tuple(args.select),
        ignore=tuple(args.ignore or ()),
        agents=tuple(args.agent or ()),
        baseline=args.baseline,
        max_entries=args.max_entries,
    )
    with (
        terminal.progress("trueup: still checking..."),
        WorkTree(args.path, args.max_entries, meanwhile=_import_engine) as tree,
    ):
        from trueup.engine.doctor import examine

        settings = load_settings(tree, flags, RULES)
        if args.write_baseline is not None:
            settings = settings._replace(baseline=None)
        return tree, settings, examine(tree, settings, since=args.since)


def _import_engine() -> None:
    import_module("trueup.engine.doctor")
    import_module("trueup.repo.history")
    import_module("trueup.claims.document")


def _print(report: Report, tree: WorkTree, args: argparse.Namespace) -> None:
    if args.json or args.format == "json":
        terminal.print_json(report.as_json())
    elif args.format == "sarif":
        from trueup.reports import sarif

        terminal.print_json(sarif.document(report, _folder_in_checkout(tree, args.path), __version__))
    elif args.format == "github":
        from trueup.reports import github

        sys.stdout.write(github.render(report, _folder_in_checkout(tree, args.path)))
    else:
        from trueup.reports import text

        sys.stdout.write(text.render(report, colour=terminal.wants_colour(), verbose=args.verbose))


def _folder_in_checkout(tree: WorkTree, path: str) -> str:
    """A code host names files from the repository's root. With no `.git`, that is where CI starts us."""
    written = paths.join("", path.replace(os.sep, "/"))
    if tree.git or tree.git_problem or os.path.isabs(path) or paths.escapes(written):
        return tree.scope
    return written
