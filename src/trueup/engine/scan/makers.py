"""The command that makes a generated file. Only evidence counts: a likely name alone is a guess."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

from trueup.engine.scan.site import Site
from trueup.model.commands import Call, Defined, Undefined, WrongManager
from trueup.model.packages import Task
from trueup.syntax import paths, shell

#: A command, and the tree path of the folder to run it in.
_Maker = tuple[str, str]

_MOST_HEADERS_TRIED = 3
_MAKES = re.compile(r"gen(?!t)|proto|schema|mock|render|types\b|bindings|sqlc|swag|openapi", re.IGNORECASE)
_ONLY_READS = re.compile(r"check|verify|lint|test|clean|format|fmt|diff|install|watch", re.IGNORECASE)
#: What follows one of these words tells how to make the file. Another command may only use it.
_ADVICE = r"(?i)(?:generat|\b(?:re-?)?run\b|\bupdate|\brefresh)[^\n]*+(?:(?<=:)\n[^\n]*+)?"
_QUOTED_COMMAND = r"""(?<!\w)[`'"]([a-z][^`'"\n]{2,120})[`'"]"""
_BARE_COMMAND = r"\b((?:make|just|task|(?:npm|pnpm|yarn|bun|mise) run|pnpm|yarn) [\w:.-]*\w)"
_GENERATOR = r"(?i)generated (?:\w+ly )?(?:by|with|using|via) (?:the )?[`\[]?([\w@./-]{3,}\w)"
_SCRIPT_ENDINGS = (".sh", ".py", ".js", ".mjs", ".ts", ".rb")
_NO_PROGRAM = ("running", "script", "tool", "build", "command", "code")


class Makers:
    def __init__(self, site: Site, headers: Mapping[str, str]) -> None:
        """`headers` has each generated file, with its header or ""."""
        self._site = site
        self._headers = headers

    def of(self, path: str, files: list[str]) -> tuple[str, str]:
        """The command for the `files` that `path` stands for, and where to run it."""
        for file in files[:_MOST_HEADERS_TRIED]:
            header = self._headers[file]
            for command, folder in chain(
                self._commands_in_header(file, header),
                self._tasks_that_name(path),
                self._task_that_runs_the_generator(file, header),
                self._scripts_in_header(header),
            ):
                if all(paths.is_within(each, folder) for each in files):
                    return command, self._site.shown(folder)
        return "", "."

    @cached_property
    def _tasks(self) -> list[tuple[Task, str]]:
        """Those whose name says that they generate, less their messages. The deepest folder first."""
        return [
            (task._replace(body=re.sub(r"\b(?:echo|printf) [^\n&;>]*+", "", task.body)), package.folder)
            for package in reversed(self._site.packages)
            for task in sorted(package.tasks, key=lambda task: len(task.name))
            if _MAKES.search(task.name) and not _ONLY_READS.search(task.name)
        ]

    def _folders_above(self, file: str) -> list[str]:
        return [folder for folder in paths.upward(paths.parent(file)) if self._site.packages_in(folder)]

    def _commands_in_header(self, file: str, header: str) -> Iterator[_Maker]:
        advice = "\n".join(re.findall(_ADVICE, header))
        for command in re.findall(_QUOTED_COMMAND, advice) + re.findall(_BARE_COMMAND, advice):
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

    def _task_that_runs_the_generator(self, file: str, header: str) -> Iterator[_Maker]:
        """Where several do, each makes a file of its own, and nothing says which."""
        for generator in re.findall(_GENERATOR, header)[:1] + self._scripts_named(header):
            program = paths.name(re.sub(r"/v\d+$", "", generator))
            # protoc's plug-ins sign the file, and protoc or buf is what a task runs.
            names = ("protoc", "buf generate") if program.startswith("protoc-gen-") else (program,)
            runners = [
                (task.command, folder)
                for task, folder in self._tasks
                if paths.is_within(file, folder) and any(_runs(task.body, name) for name in names)
            ]
            if runners and (len(runners) == 1 or runners[0][1] != runners[1][1]):
                yield runners[0]

    def _scripts_named(self, header: str) -> list[str]:
        if not any(map(header.__contains__, _SCRIPT_ENDINGS)):
            return []
        words = (word.lstrip("./").rstrip(".") for word in re.findall(r"[\w./-]++", header))
        scripts = (word for word in words if word.endswith(_SCRIPT_ENDINGS))
        return [word for word in scripts if self._site.tree.is_file(paths.join(self._site.scope, word))]

    def _scripts_in_header(self, header: str) -> Iterator[_Maker]:
        for script in self._scripts_named(header):
            if script.endswith(".sh") and _MAKES.search(script):
                yield f"./{script}", self._site.scope


def _mentions(body: str, path: str) -> bool:
    return path in body and bool(re.search(rf"(?:^|[\s='\">:])(?:\./)?{re.escape(path)}/?(?![\w./-])", body))


def _runs(body: str, program: str) -> bool:
    """Cargo and npm let one program go by `gen_types` and by `gen-types`."""
    body, program = (text.lower().replace("_", "-") for text in (body, program))
    return program not in _NO_PROGRAM and bool(re.search(rf"(?<!\w){re.escape(program)}(?![\w-]|\.\w)", body))
