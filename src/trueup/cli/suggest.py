"""`trueup suggest`."""

import argparse
import sys

from trueup.cli import options, terminal
from trueup.cli.generate import tell_filtered


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_path(parser)
    options.add_json(parser)
    options.add_max_entries(parser)


def run(args: argparse.Namespace) -> int:
    from trueup.api.doctor import doctor
    from trueup.authoring.prompt import review_prompt
    from trueup.engine.scan.survey import survey
    from trueup.repo.worktree import WorkTree

    with terminal.progress("trueup: still scanning..."), WorkTree(args.path, args.max_entries) as tree:
        suggestion = review_prompt(tree, survey(tree), doctor(args.path, max_entries=args.max_entries))
    tell_filtered(suggestion.filtered)
    if args.json:
        terminal.print_json(suggestion.as_json())
    else:
        sys.stdout.write(suggestion.prompt)
    return 0
