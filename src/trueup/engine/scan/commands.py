"""The best command for each job: the project's own task where it has one, else its tool's usual command."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from trueup import ecosystems
from trueup.engine.scan import layout
from trueup.engine.scan.languages import REAL_SHARE
from trueup.engine.scan.site import Site
from trueup.engine.scan.workflows import Workflows
from trueup.model.errors import Unreadable
from trueup.model.packages import Package, Task
from trueup.model.scan import Command
from trueup.syntax import paths

#: Each role with the task names that mean it, the likeliest first. `:` and `_` are read as `-`.
_NAMES = {
    "install": ("install", "setup", "bootstrap", "deps", "sync", "install-deps", "install-dev", "dev-setup"),
    "build": ("build", "compile", "all"),
    "dev": ("dev", "start", "serve", "run"),
    "test": ("test", "tests", "test-unit", "unit-test", "unit-tests", "unit", "spec", "pytest"),
    "test-one": ("test-one", "test-single", "test-file"),
    "lint": ("lint", "check-lint", "lint-check", "clippy", "vet", "eslint"),
    "format": ("format", "fmt", "format-write", "format-fix", "fix-format", "prettier", "prettify"),
    "typecheck": (
        "typecheck", "type-check", "check-types", "check-type", "types-check", "test-types", "tsc", "mypy",
        "pyright",
    ),
    "check": ("check", "verify", "ci", "precommit", "pre-commit"),
}  # fmt: skip
#: With no task of the plain name, these roles take one for a part of the project, such as `test-web`.
_SPLIT_ROLES = ("build", "test", "lint", "format", "typecheck")
#: A task with one of these words in its name is no everyday form of its role.
_SPECIAL = re.compile(
    r"\b(?:watch|fix|update|snapshots?|cov\w*|debug|ui|release|publish|deploy|docker|images?|docs?|clean"
    r"|bench\w*|staged|install|setup|manual|live|check)\b"
)
_INSTALLS = re.compile(
    r"\b(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|pdm|pipenv|bundle|composer|mise|conan|dotnet|cargo|go mod)"
    r" (?:install|i|ci|sync|download|restore|fetch)\b(?! (?:-g|--global|--path)\b)"
)
_VARIABLE = re.compile(r"[#${]\{|\$\(")
_PLACEHOLDER = re.compile(r"""echo (?:"[^"]*"|'[^']*'|[^&|;]*)(?: *(?:&&|;) *exit \d)?""")
#: A project with less of the source than this gets only the essential commands.
_LARGE_SHARE = 0.2
_ESSENTIAL_ROLES = ("install", "build", "test", "lint")
_MOST_PER_ROLE = 2
_MOST_WRAPPERS = 3
_MOST_OTHER_FOLDERS = 3


def commands(site: Site, projects: list[str]) -> tuple[Command, ...]:
    """Those of the top folder, then of the largest of its separate `projects`."""
    chooser = _Chooser(site, projects)
    found = list(chooser.commands_in(site.scope))
    whole, has_own = site.census(site.scope).size, bool(found)
    for folder in projects[:_MOST_OTHER_FOLDERS]:
        size = site.census(folder).size
        if not has_own or size >= _LARGE_SHARE * whole:
            found += chooser.commands_in(folder)
        elif size >= REAL_SHARE / 2 * whole:
            found += (command for command in chooser.commands_in(folder) if command.role in _ESSENTIAL_ROLES)
    missing = {"build", "test", "lint"} - {command.role for command in found}
    if "test" in missing:
        # The top of this workspace leaves the work to its members.
        members = {member for package in site.packages_in(site.scope) for member in package.members}
        for folder in layout.by_size(site, members)[:_MOST_OTHER_FOLDERS]:
            found += (command for command in chooser.commands_in(folder) if command.role in missing)
    if not any(command.role == "test" for command in found):
        suites = (
            chooser.commands_in(folder) for folder in layout.projects_of_tests(site)[:_MOST_OTHER_FOLDERS]
        )
        found += (command for command in chain.from_iterable(suites) if command.role == "test")
    return tuple(found)


class _Chooser:
    def __init__(self, site: Site, projects: list[str]) -> None:
        self._site = site
        self._projects = [each for each in projects if site.census(each).size]
        self._workflows = Workflows(site.tree)

    def commands_in(self, folder: str) -> Iterator[Command]:
        packages = self._site.packages_in(folder)
        runners = [package for package in packages if package.ecosystem in layout.RUNNERS]
        builds = self._main_builds(folder, [package for package in packages if package not in runners])
        if not builds:
            yield from self._of_a_helper(folder, runners, [each for each in packages if each not in runners])
            return
        helpers = [each for each in packages if each.ecosystem == "node" and [each] not in builds]
        runners += (_wrapping_tasks(each, builds) for each in helpers)
        usual = [self._usual(group) for group in builds]
        for role in _NAMES:
            # The project's own runner wraps its tools. With none, each ecosystem has its command.
            chosen = (
                self._whole(role, runners)
                or [
                    task
                    for group, defaults in zip(builds, usual, strict=True)
                    for task in self._of_ecosystem(role, group, defaults.get(role))
                ]
                or self._parts(role, [*runners, *chain.from_iterable(builds)])
            )
            for task in chosen[:_MOST_PER_ROLE]:
                yield self._command(role, task, folder)

    def _command(self, role: str, task: Task, folder: str) -> Command:
        description = "" if _VARIABLE.search(task.description) else task.description
        return Command(role, task.command, self._site.shown(folder), description)

    def _of_a_helper(self, folder: str, runners: list[Package], helpers: list[Package]) -> list[Command]:
        """No manifest here builds the folder's source, so only tasks speak for it."""
        found = [
            self._command(role, task, folder)
            for role in _NAMES
            for task in (
                self._whole(role, runners) or self._whole(role, helpers) or self._parts(role, runners)
            )[:_MOST_PER_ROLE]
        ]
        install = self._usual(helpers).get("install")
        if found and install and found[0].role != "install":
            found.insert(0, Command("install", install, self._site.shown(folder)))
        return found

    def _of_ecosystem(self, role: str, packages: list[Package], usual: str | None) -> list[Task]:
        return (
            self._whole(role, packages)
            or list(filter(self._workflows.runs, self._parts(role, packages)))
            or ([Task(role, usual)] if usual else [])
        )

    def _main_builds(self, folder: str, packages: list[Package]) -> list[list[Package]]:
        """By ecosystem. A package.json that only holds a formatter does not speak for a Rust project."""
        census = self._site.census(folder)
        names = list(dict.fromkeys(package.ecosystem for package in packages))
        main = [name for name in names if census.share_of(name) >= REAL_SHARE]
        if not main and not any(each != folder and paths.is_within(each, folder) for each in self._projects):
            main = names
        if {"cmake", "meson"} <= set(main):
            # Both would build in the same folder. The one with more files is the one that is kept up.
            main.remove(min(("meson", "cmake"), key=lambda name: len(self._site.project.manifests(name))))
        return [[package for package in packages if package.ecosystem == name] for name in main]

    def _usual(self, packages: list[Package]) -> dict[str, str]:
        found: dict[str, str] = {}
        for package in reversed(packages):
            with suppress(Unreadable):
                found |= ecosystems.load(package.ecosystem).usual_commands(self._site.project, package)
        return found

    def _whole(self, role: str, packages: list[Package]) -> list[Task]:
        """The task called `role`, else one with another name for it: by choice, one that CI runs."""
        names = _NAMES[role]
        tasks = [task for task in _tasks(role, packages) if _spelling(task) in names]
        tasks.sort(key=lambda task: names.index(_spelling(task)))
        if len(tasks) > 1 and _spelling(tasks[0]) != role:
            return [max(tasks, key=self._workflows.runs)]
        return tasks[:1]

    def _parts(self, role: str, packages: list[Package]) -> list[Task]:
        parts = (task for task in _tasks(role, packages) if _is_part_of(task, role))
        return sorted(parts, key=lambda task: (not self._workflows.runs(task), len(task.name)))


def _wrapping_tasks(helper: Package, builds: list[list[Package]]) -> Package:
    """With only the scripts that run the main build's tool, directly or through other scripts."""
    programs = {group[0].ecosystem for group in builds}
    programs.update(*(ecosystems.ECOSYSTEMS[name].programs for name in tuple(programs)))
    words = {task.name: set(re.findall(r"[\w:.-]+", task.body)) for task in helper.tasks}
    reached: set[str] = set()
    for _ in range(_MOST_WRAPPERS):
        reached = {name for name, own in words.items() if own & programs or own & reached}
    return helper._replace(tasks=tuple(task for task in helper.tasks if task.name in reached))


def _tasks(role: str, packages: list[Package]) -> Iterator[Task]:
    return (task for package in packages for task in package.tasks if _can_serve(task, role))


def _spelling(task: Task) -> str:
    return re.sub(r"[:_]+", "-", task.name.lower())


def _can_serve(task: Task, role: str) -> bool:
    if task.body.startswith("echo") and _PLACEHOLDER.fullmatch(task.body.strip()):
        return False
    if role == "install":
        # `make install` most often copies the product into the system, and npm runs `install` as a hook.
        return _spelling(task) in _NAMES[role] and bool(_INSTALLS.search(task.body))
    # `all` builds in a C project, and elsewhere runs every check or prints the help.
    return task.name != "all" or not re.search(r"\b(?:test|lint|check|help)", task.body + task.description)


def _is_part_of(task: Task, role: str) -> bool:
    if not re.fullmatch(r"[\w:-]{1,40}", task.name):
        return False
    words = _spelling(task).split("-")
    if role not in _SPLIT_ROLES or len(words) != 2 or _SPECIAL.search(" ".join(words)):
        return False
    return any(name in words for name in _NAMES[role][:2]) and not any(
        _spelling(task) in names for names in _NAMES.values()
    )
