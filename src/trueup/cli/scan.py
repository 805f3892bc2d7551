"""`trueup scan`."""

import argparse
import sys

from trueup.cli import options, terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_path(parser)
    options.add_json(parser)
    options.add_max_entries(parser)


def run(args: argparse.Namespace) -> int:
    from trueup.api.scan import scan
    from trueup.reports.scan import as_masked_json, render

    with terminal.progress("trueup: still scanning..."):
        found = scan(args.path, max_entries=args.max_entries)
    if args.json:
        terminal.print_json(as_masked_json(found))
    else:
        sys.stdout.write(render(found))
    return 0
