"""`trueup apply`."""

import argparse

from trueup.cli import confirm, options, terminal
from trueup.cli.generate import tell_filtered

#: For each action: the question, what `--check` says, and what was done.
_WORDS = {
    "create": ("Create {}?", "{} does not exist", "created {}"),
    "update": ("Update the managed region of {}?", "the managed region of {} is out of date", "updated {}"),
    "append": ("Append the managed region to {}?", "{} has no managed region", "appended the region to {}"),
    "replace": ("Replace all of {}?", "{} differs from the draft", "replaced {}"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_path(parser)
    confirm.add_yes(parser)
    parser.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if the region is out of date"
    )
    parser.add_argument(
        "--replace", action="store_true", help="replace the whole file, hand-written text too"
    )
    parser.add_argument("--no-backup", action="store_true", help="keep no copy of the old file")
    options.add_max_entries(parser)


def run(args: argparse.Namespace) -> int:
    from trueup.authoring.plan import plan_apply
    from trueup.engine.scan.survey import survey
    from trueup.repo.worktree import WorkTree
    from trueup.repo.write import write

    with terminal.progress("trueup: still scanning..."), WorkTree(args.path, args.max_entries) as tree:
        action, edit, filtered, displaced = plan_apply(tree, survey(tree), replace=args.replace)
    tell_filtered(filtered)
    name = confirm.shown_path(edit.path)
    if edit.after == edit.before:
        terminal.tell(f"{name} is up to date")
        return 0
    question, stale, done = (words.format(name) for words in _WORDS[action])
    confirm.preview(edit)
    if args.check:
        terminal.tell(f"trueup: {stale}; run `trueup apply{' --replace' * args.replace}`")
        return 1
    if action == "replace":
        terminal.tell(f"warning: --replace discards all of {name}, hand-written text too")
    if displaced:
        terminal.tell(f"warning: agents will read {name} in place of {', '.join(displaced)}")
    confirm.confirm(question, yes=args.yes)
    backup = write(edit, backup=not args.no_backup)
    terminal.tell(f"{done}; the old file is kept as {confirm.shown_path(backup)}" if backup else done)
    return 0
