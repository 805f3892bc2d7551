"""The commands that a Python project's manager and declared tools imply."""

from collections.abc import Mapping

from trueup.ecosystems.project import Project
from trueup.ecosystems.python.managers import manager
from trueup.ecosystems.python.metadata import describes_folder, distribution, toml
from trueup.model.packages import Package
from trueup.syntax import paths
from trueup.syntax.data import table

_INSTALL = {
    "uv": "uv sync",
    "poetry": "poetry install",
    "pdm": "pdm install",
    "pipenv": "pipenv install --dev",
    "hatch": "hatch env create",
}
#: For each role, the tools that fill it, in order of preference.
_TOOLS = {
    "test": {"pytest": "pytest"},
    "test-one": {"pytest": "pytest <file>::<test>"},
    "lint": {"ruff": "ruff check .", "flake8": "flake8"},
    "format": {"black": "black .", "ruff": "ruff format ."},
    "typecheck": {"mypy": "mypy .", "pyright": "pyright", "basedpyright": "basedpyright", "ty": "ty check"},
}
_DEVELOPMENT_EXTRAS = ("dev", "test", "tests", "testing")


def usual_commands(project: Project, package: Package) -> Mapping[str, str]:
    if not describes_folder(project, package.manifest):
        return {}
    folder = package.folder
    found, own, data = manager(project, folder), distribution(project, folder), toml(project, folder)
    name = found.name if found else ""
    extra = next((extra for extra in _DEVELOPMENT_EXTRAS if own and extra in own.extras), "")
    commands = {"install": _install(project, package, name, extra)}
    if "build-system" in data and name in ("uv", "poetry", "pdm", "hatch"):
        commands["build"] = f"{name} build"
    siblings = project.packages(project.manifests_in(folder))
    declared = {tool for each in siblings if each.ecosystem == "python" for tool in each.dependencies}
    prefix = f"{name} run " if name in _INSTALL else ""
    for role, tools in _TOOLS.items():
        if tool := next((tool for tool in tools if tool in declared), None):
            commands[role] = prefix + tools[tool]
    if "mypy" in declared and table(data, "tool", "mypy").keys() & {"files", "packages", "modules"}:
        commands["typecheck"] = f"{prefix}mypy"
    return {role: command for role, command in commands.items() if command}


def _install(project: Project, package: Package, name: str, extra: str) -> str:
    if name in ("uv", "poetry") and extra:
        return f"{_INSTALL[name]} {'--extra' if name == 'uv' else '--extras'} {extra}"
    if name != "pip":
        return _INSTALL.get(name, "")
    if extra:
        return f'pip install -e ".[{extra}]"'
    files = [
        f"-r {file}"
        for file in ("requirements.txt", "requirements-dev.txt")
        if project.tree.is_file(paths.join(package.folder, file))
    ]
    if files:
        return f"pip install {' '.join(files)}"
    return "pip install -e ." if package.name or package.manifest.endswith("setup.py") else ""
