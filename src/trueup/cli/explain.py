"""`trueup explain`."""

import argparse
import sys

from trueup.config.names import unknown
from trueup.model.errors import UsageError
from trueup.reports import manual
from trueup.rules import RULES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="a rule's name, such as dead-path")


def run(args: argparse.Namespace) -> int:
    if args.rule is None:
        sys.stdout.write(manual.listing())
    elif complaint := unknown("rule", [args.rule], RULES):
        raise UsageError(complaint)
    else:
        sys.stdout.write(manual.explanation(args.rule))
    return 0
