"""Pipenv: a Pipfile's `[scripts]` and `pipenv run`."""

from collections.abc import Iterator

from trueup.ecosystems import arguments
from trueup.ecosystems.project import Project
from trueup.ecosystems.python import environment
from trueup.ecosystems.python.managers import wrong_manager
from trueup.ecosystems.python.metadata import toml
from trueup.model.commands import Call, Defined, Finding
from trueup.model.packages import Task
from trueup.syntax import paths
from trueup.syntax.data import string, strings, table

_PROJECT_ACTIONS = ("install", "uninstall", "sync", "run", "lock", "update", "upgrade", "shell")


def tasks(project: Project, folder: str) -> list[Task]:
    scripts = table(toml(project, folder, "Pipfile"), "scripts")
    return [
        Task(name, f"pipenv run {name}", "\n".join(strings(script)) or string(script, "call"))
        for name, script in scripts.items()
    ]


def judge(project: Project, call: Call) -> Iterator[Finding]:
    action = arguments.split(call.words[1:], ("--python",), stop_at_operand=True).operands
    if not action or action[0].text not in _PROJECT_ACTIONS:
        return
    if wrong := wrong_manager(project, call, call.folder, action):
        yield wrong
    if action[0].text == "run" and (words := arguments.split(action[1:], stop_at_operand=True).operands):
        pipfile = project.nearest(call.folder, "Pipfile")
        if pipfile and any(task.name == words[0].text for task in tasks(project, paths.parent(pipfile))):
            yield Defined(words[0])
        else:
            yield from environment.run(project, words, call.folder)
