"""The command that makes a generated file. Only evidence counts: a likely name alone is a guess."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from trueup.engine.scan.site import Site
from trueup.model.commands import Call, Defined, Undefined, WrongManager
from trueup.model.packages import Task
from trueup.syntax import paths, shell

#: A command, and the tree path of the folder to run it in.
_Maker = tuple[str, str]

_MOST_HEADERS_TRIED = 3
_MAKES = re.compile(r"gen(?!t)|proto|schema|mock|render|types\b|bindings|sqlc|swag|openapi", re.IGNORECASE)
_ONLY_READS = re.compile(r"check|verify|lint|test|clean|format|fmt|diff|install|watch", re.IGNORECASE)
_QUOTED_COMMAND = r"""[`'"]([a-z][^`'"\n]{2,120})[`'"]"""
_BARE_COMMAND = r"\b((?:make|just|task|(?:npm|pnpm|yarn|bun|mise) run|pnpm|yarn) [\w:.-]*\w)"
_GENERATOR = r"(?i)generated (?:\w+ly )?(?:by|with|using|via) (?:the )?[`\[]?([\w@./-]{3,}\w)"


class Makers:
    def __init__(self, site: Site) -> None:
        self._site = site

    def of(self, path: str, files: list[str], headers: Mapping[str, str]) -> tuple[str, str]:
        """The command for the `files` that `path` stands for and where to run it, as the scan reports them."""
        for file in files[:_MOST_HEADERS_TRIED]:
            header = headers[file]
            for search in (
                self._commands_in_header(file, header),
                self._tasks_that_name(path),
                self._tasks_that_run_the_generator(file, header),
                self._scripts_in_header(header),
            ):
                for command, folder in search:
                    return command, self._site.shown(folder)
        return "", "."

    @cached_property
    def _tasks(self) -> list[tuple[Task, str]]:
        """Those whose name says that they generate, each with its folder, the deepest first."""
        return [
            (task, package.folder)
            for package in reversed(self._site.packages)
            for task in sorted(package.tasks, key=lambda task: len(task.name))
            if _MAKES.search(task.name) and not _ONLY_READS.search(task.name)
        ]

    def _folders_above(self, file: str) -> list[str]:
        return [folder for folder in paths.upward(paths.parent(file)) if self._site.packages_in(folder)]

    def _commands_in_header(self, file: str, header: str) -> Iterator[_Maker]:
        for command in re.findall(_QUOTED_COMMAND, header) + re.findall(_BARE_COMMAND, header):
            parsed = shell.parse(command)
            for folder in self._folders_above(file) if len(parsed) == 1 else ():
                kinds = set(map(type, self._site.project.judge(Call(parsed[0].words, folder))))
                if Defined in kinds and not kinds & {Undefined, WrongManager}:
                    yield command, folder

    def _tasks_that_name(self, path: str) -> Iterator[_Maker]:
        for task, folder in self._tasks:
            written = paths.relative(path, folder)
            if paths.is_within(path, folder) and (task.name == written or _mentions(task.body, written)):
                yield task.command, folder

    def _tasks_that_run_the_generator(self, file: str, header: str) -> Iterator[_Maker]:
        for generator in re.findall(_GENERATOR, header)[:1] + self._scripts_named(header):
            program = paths.name(re.sub(r"/v\d+$", "", generator)).lower()
            # protoc's plug-ins sign the file, and protoc or buf is what a task runs.
            names = ("protoc", "buf generate") if program.startswith("protoc-gen-") else (program,)
            for task, folder in self._tasks:
                if paths.is_within(file, folder) and any(_runs(task.body.lower(), name) for name in names):
                    yield task.command, folder

    def _scripts_named(self, header: str) -> list[str]:
        words = (word.lstrip("./").rstrip(".") for word in re.findall(r"[\w./-]++", header))
        scripts = (word for word in words if word.endswith((".sh", ".py", ".js", ".mjs", ".ts", ".rb")))
        return [word for word in scripts if self._site.tree.is_file(paths.join(self._site.scope, word))]

    def _scripts_in_header(self, header: str) -> Iterator[_Maker]:
        for script in self._scripts_named(header):
            if script.endswith(".sh") and _MAKES.search(script):
                yield f"./{script}", self._site.scope


def _mentions(body: str, path: str) -> bool:
    return path in body and bool(re.search(rf"(?:^|[\s='\">:])(?:\./)?{re.escape(path)}/?(?![\w./-])", body))


def _runs(body: str, program: str) -> bool:
    """Whole words, of a name that is no English word such as "the" or "running"."""
    is_word = program in ("running", "script", "tool", "build", "command", "code")
    return (
        not is_word and program in body and bool(re.search(rf"(?<![\w-]){re.escape(program)}(?![\w-])", body))
    )
