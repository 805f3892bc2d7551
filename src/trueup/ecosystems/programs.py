"""Any command: its ecosystem's judgement, or for other programs the paths that they must find."""

import re
from collections.abc import Iterator, Sequence

from trueup import ecosystems
from trueup.ecosystems import arguments
from trueup.ecosystems.project import Project, ecosystem_of_program, program_name
from trueup.model.commands import Call, Finding, NeedsPath, Word

#: Programs that run the command after their own options, with the options that take a value.
_WRAPPERS: dict[str, tuple[str, ...]] = {
    "sudo": ("-u", "-g"),
    "env": ("-u",),
    "cross-env": (),
    "time": (),
    "nohup": (),
    "exec": (),
    "nice": ("-n",),
    "xvfb-run": ("-s", "-n"),
    "corepack": (),
    "timeout": ("-k", "-s"),
}
#: Programs whose first operand is a script to run.
_INTERPRETERS = frozenset({
    "bash", "sh", "zsh", "fish", "source", ".", "node", "tsx", "ts-node", "ruby", "php", "perl", "pwsh",
    "powershell", "lua", "elixir", "Rscript", "julia",
})  # fmt: skip
_INLINE_CODE = ("-c", "-e", "-p", "-r", "--eval", "-Command")
#: Programs that only read the paths that they are given. Any other might be creating them.
_READERS = frozenset({
    "cat", "less", "head", "tail", "ls", "bats", "biome", "black", "clang-format", "eslint", "flake8",
    "gofmt", "golangci-lint", "isort", "jest", "mocha", "mypy", "oxlint", "php-cs-fixer", "phpstan",
    "phpunit", "pest", "playwright", "prettier", "pylint", "pyright", "rspec", "rubocop", "ruff", "rustfmt",
    "shellcheck", "stylelint", "ty", "vitest",
})  # fmt: skip
_OUTPUT_OPTION = re.compile(
    r"-o$|--?[\w-]*(?:out|report|log|cache|dest|exclude|ignore|filter|grep|name)|-[tkgm]$"
)
_PATH_SHAPE = re.compile(r"[\w.@*][\w.@*+\-\[\]]*(?:[/\\][\w.@*+\-\[\]()]*)+")
_SAMPLE_FILE = r"[\w.-]*\.(?:example|sample|template|dist)(?:\.\w+)?"
_ASSIGNMENT_OR_DURATION = re.compile(r"\w+=|\d+[smh]?$")


def judge(project: Project, call: Call) -> Iterator[Finding]:
    first, rest = call.words[0], call.words[1:]
    program = program_name(first.text)
    if ("/" in first.text or "\\" in first.text) and first.text[0] not in "/~":
        yield NeedsPath(first, call.folder)
    if ecosystem := ecosystem_of_program(first.text):
        yield from ecosystems.load(ecosystem).judge(project, call)
    elif program in _WRAPPERS:
        inner = arguments.split(rest, _WRAPPERS[program], stop_at_operand=True).operands
        while inner and _ASSIGNMENT_OR_DURATION.match(inner[0].text):
            inner.pop(0)
        yield from project.judge(Call(tuple(inner), call.folder))
    elif program in _INTERPRETERS:
        yield from _script(rest, call.folder)
    elif program == "playwright" and not any(word.text == "test" for word in rest[:1]):
        return  # Its other commands write the files that they are given.
    elif program in _READERS:
        yield from path_arguments(rest, call.folder)
    elif program == "tsc":
        projects = arguments.split(rest, ("-p", "--project")).values("-p", "--project")
        yield from (NeedsPath(word, call.folder) for word in projects)
    elif program == "cp":
        sources = arguments.split(rest).operands[:-1]
        yield from path_arguments(sources, call.folder)
        samples = (word for word in sources if word.literal and re.fullmatch(_SAMPLE_FILE, word.text))
        yield from (NeedsPath(word, call.folder) for word in samples)


def _script(words: Sequence[Word], folder: str) -> Iterator[Finding]:
    given = arguments.split(
        words, ("--import", "--require", "--loader", "-I", "-d", "-S"), stop_at_operand=True
    )
    if (
        given.operands
        and not given.has(*_INLINE_CODE)
        and re.search(r"/|\.[a-z]\w*$", given.operands[0].text)
    ):
        yield NeedsPath(given.operands[0], folder)


def path_arguments(words: Sequence[Word], folder: str) -> Iterator[NeedsPath]:
    """The words of a reading command (a test runner, a linter) that are plainly paths, less any `:line`."""
    previous = ""
    for word in words:
        path = word.part(0, len(word.text.partition(":")[0]))
        if word.literal and _PATH_SHAPE.fullmatch(path.text) and not _OUTPUT_OPTION.match(previous):
            yield NeedsPath(path, folder)
        previous = word.text if "=" not in word.text else ""
