"""`trueup completions`. The scripts are made from the parser, and never start trueup themselves."""

import argparse
import shlex
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trueup.agents import AGENTS
from trueup.cli.dispatch import COMMANDS, build_parser
from trueup.rules import RULES

_WORDS_BY_METAVAR: dict[str, Iterable[str]] = {"RULE": RULES, "RULES": RULES, "NAME": AGENTS}


class Argument(NamedTuple):
    #: Empty for a positional argument.
    flags: tuple[str, ...]
    help: str
    #: The name of its value, such as FILE, or "" for a switch.
    value: str
    words: str


Commands = dict[str, list[Argument]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=_SCRIPTS, metavar="SHELL", help=", ".join(_SCRIPTS))


def run(args: argparse.Namespace) -> int:
    sys.stdout.writelines(f"{line}\n" for line in _SCRIPTS[args.shell](_commands()))
    return 0


def _commands() -> Commands:
    # argparse has no public way to list what a parser takes.
    (group,) = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    return {name: list(map(_argument, parser._actions)) for name, parser in group.choices.items()}


def _argument(action: argparse.Action) -> Argument:
    value = "" if action.nargs == 0 else str(action.metavar or action.dest.upper())
    words = " ".join(action.choices or _WORDS_BY_METAVAR.get(value, ()))
    return Argument(tuple(action.option_strings), action.help or "", value, words)


def _bash(commands: Commands) -> Iterator[str]:
    def offer(argument: Argument) -> str:
        return {"PATH": "offer=(-d)", "FILE": "offer=(-f)"}.get(
            argument.value, f"offer=(-W '{argument.words}')"
        )

    yield "_trueup() {"
    yield "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} flags='' line"
    yield "  local -a offer=(-W '')"
    yield "  if [[ $word == = ]]; then word=; fi"
    yield "  if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD-2]}; fi"
    yield '  case "$((COMP_CWORD > 1)) ${COMP_WORDS[1]} $before" in'
    yield f"    0*) flags='--help --version'; offer=(-W '{' '.join(commands)}') ;;"
    for name, arguments in commands.items():
        for argument in arguments:
            if argument.flags and argument.value:
                cases = "|".join(f"'1 {name} {flag}'" for flag in argument.flags)
                yield f"    {cases}) {offer(argument)} ;;"
        flags = " ".join(flag for argument in arguments for flag in argument.flags)
        positional = "".join(f"; {offer(argument)}" for argument in arguments if not argument.flags)
        yield f"    '1 {name} '*) flags='{flags}'{positional} ;;"
    yield "  esac"
    yield '  if [[ $word == -* ]]; then offer=(-W "$flags"); fi'
    yield "  if [[ ${offer[0]} != -W ]]; then compopt -o filenames 2>/dev/null; fi"
    yield "  COMPREPLY=()"
    yield '  while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen "${offer[@]}" -- "$word")'
    yield "}"
    yield "complete -F _trueup trueup"


def _zsh(commands: Commands) -> Iterator[str]:
    def specs(argument: Argument) -> list[str]:
        words = f"({argument.words})" if argument.words else " "
        value = f":{argument.value}:" + {"PATH": "_files -/", "FILE": "_files"}.get(argument.value, words)
        purpose = argument.help.replace("[", "\\[").replace("]", "\\]")
        described = f"=[{purpose}]{value}" if argument.value else f"[{purpose}]"
        return [f"*{flag}{described}" for flag in argument.flags] or [f":{value}"]

    yield "#compdef trueup"
    yield "_trueup() {"
    yield "  if (( CURRENT == 2 )); then"
    yield f"    local -a names=({shlex.join(f'{name}:{COMMANDS[name]}' for name in commands)})"
    yield "    _describe command names"
    yield "    return"
    yield "  fi"
    yield "  shift words; (( CURRENT-- ))"
    yield "  case $words[1] in"
    for name, arguments in commands.items():
        yield f"    {name}) _arguments {shlex.join(spec for each in arguments for spec in specs(each))} ;;"
    yield "  esac"
    yield "}"
    yield 'if [[ $funcstack[1] == _trueup ]]; then _trueup "$@"; else compdef _trueup trueup; fi'


def _fish(commands: Commands) -> Iterator[str]:
    yield "complete -c trueup -f"
    for name, arguments in commands.items():
        yield f"complete -c trueup -n __fish_use_subcommand -a {name} -d {shlex.quote(COMMANDS[name])}"
        for argument in arguments:
            words = ["complete", "-c", "trueup", "-n", f"__fish_seen_subcommand_from {name}"]
            for flag in argument.flags:
                words += ["-l" if flag.startswith("--") else "-s", flag.lstrip("-")]
            if argument.flags:
                words += ["-d", argument.help, *{"": [], "FILE": ["-r", "-F"]}.get(argument.value, ["-x"])]
            if offered := "(__fish_complete_directories)" if argument.value == "PATH" else argument.words:
                words += ["-a", offered]
            yield shlex.join(words)


_SCRIPTS = {"bash": _bash, "zsh": _zsh, "fish": _fish}
