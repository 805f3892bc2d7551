"""`trueup mcp`."""

import argparse

from trueup.cli import extras


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It serves the current folder and those below it, and writes nothing."


def run(args: argparse.Namespace) -> int:
    extras.require("mcp", "mcp")
    from trueup.servers.mcp import serve

    serve()
    return 0
