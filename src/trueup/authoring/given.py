"""The commands that a person has already written down, which the region need not repeat."""

import re
import shlex

from trueup.model.scan import Command
from trueup.syntax import markdown, paths, shell

_RUN_IS_OPTIONAL = ("npm", "pnpm", "yarn", "bun", "composer", "mise")
#: With no `run` these are the tool's own commands, and not the script of that name.
_BUILT_IN = {("bun", "test"), ("bun", "build")}
#: What starts the name of a tool such as `pytest` or `eslint`, as against a word such as "latest".
_PROGRAM_PREFIXES = "py|vi|c|unit|nex|all|es|ox|style|swift|kt|ms|xcode|re"

_Step = tuple[str, tuple[str, ...]]


def typed(command: str, folder: str) -> str:
    """The line that runs `command` from the top folder."""
    return command if folder == "." else f"cd {shlex.quote(folder)} && {command}"


class GivenCommands:
    def __init__(self, text: str = "") -> None:
        spans = markdown.code_spans(markdown.parse(text))
        self._steps = {step for start, end in spans for step in _steps(text[start:end])}

    def includes(self, command: Command) -> bool:
        return self._steps.issuperset(_steps(typed(command.command, command.folder)))

    def mentions(self, word: str) -> bool:
        """Whether some command, and not a lone name or path, has `word` or a program such as `pytest`."""
        pattern = rf"(?<![a-z])(?:{_PROGRAM_PREFIXES})?{word}"
        commands = (words for _, words in self._steps if len(words) > 1 or "./" in words[0])
        return any(re.search(pattern, " ".join(words)) for words in commands)


def _steps(source: str) -> list[_Step]:
    """Each simple command, with the folder that any `cd` before it leads to."""
    steps, folder = [], ""
    for command in shell.parse(source):
        words = [word.text for word in command.words]
        words = words[1:] if words[:1] == ["$"] else words
        if words[:1] == ["cd"]:
            folder = paths.join(folder, "".join(words[1:2]))
        elif words:
            steps.append((folder, _usual_form(words)))
    return steps


def _usual_form(words: list[str]) -> tuple[str, ...]:
    program, *rest = words
    if program in _RUN_IS_OPTIONAL and rest[:1] == ["run"] and (program, *rest[1:2]) not in _BUILT_IN:
        rest = rest[1:]
    # One writer's <file> is another's <path>.
    return (program, *("<>" if word.startswith("<") else word for word in rest))
