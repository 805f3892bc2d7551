"""The draft: what an agent would otherwise get wrong, from the scan alone."""

import re
from collections.abc import Iterable, Iterator, Sequence

from trueup.authoring import region
from trueup.authoring.gate import Gate
from trueup.authoring.given import GivenCommands, typed
from trueup.authoring.refusal import require_sound
from trueup.engine.scan.site import folder_role, is_sample
from trueup.model.packages import Pin
from trueup.model.scan import Command, Generated, Scan
from trueup.syntax import paths
from trueup.syntax.ownership import foreign_kind

_ROLES = {
    "install": "Install",
    "build": "Build",
    "dev": "Run",
    "test": "Test",
    "test-one": "One test",
    "lint": "Lint",
    "format": "Format",
    "typecheck": "Type-check",
    "check": "Check",
}
#: What a nested project keeps when there is no room for all its commands.
_URGENCY = {"test": 0, "install": 1, "build": 2, "lint": 3}
#: An agent needs these in any project, so their absence is worth a TODO.
_EXPECTED = ("test", "lint")
_TOOL_NAMES = {
    "node": "Node.js",
    "python": "Python",
    "go": "Go",
    "rust": "Rust",
    "java": "Java",
    "dotnet": ".NET",
    "php": "PHP",
    "ruby": "Ruby",
    "elixir": "Elixir",
    "erlang": "Erlang",
    "swift": "Swift",
    "dart": "Dart",
    "flutter": "Flutter",
    "bun": "Bun",
    "deno": "Deno",
    "cmake": "CMake",
    "meson": "Meson",
    "gradle": "Gradle",
    "maven": "Maven",
}
_HAS_RIVALS = {"node": "JavaScript", "python": "Python"}
#: How a workspace's manager runs something for one member.
_ONE_MEMBER = {
    "npm": "npm run <script> -w <member>",
    "pnpm": "pnpm --filter <package> <script>",
    "yarn": "yarn workspace <package> <script>",
    "bun": "bun run --filter <package> <script>",
    "uv": "uv run --package <package> <command>",
}
#: What the top of a workspace is often called, and names that the build computes.
_SAYS_NOTHING = re.compile(r"(?:^|[/_-])(?:root|monorepo|workspace)$|\$\{")
_PRETTIER_OFF, _PRETTIER_ON = "<!-- prettier-ignore-start -->", "<!-- prettier-ignore-end -->"
_MOST_COMMANDS = 17
_MOST_GENERATED = 5
_MOST_NAMES = 6
_MOST_PATHS = 4
_MOST_FRAMEWORKS = 5
_MOST_WORKSPACES = 3
_PURPOSE_LENGTH, _DESCRIPTION_LENGTH = 240, 100


def draft(scan: Scan, gate: Gate) -> str:
    """A whole AGENTS.md. Raises `TrueupError`."""
    return region.wrapped(draft_body(scan, gate))


def draft_body(scan: Scan, gate: Gate, hand_written: str = "") -> str:
    """The region's Markdown, less the commands that `hand_written` gives. Raises `TrueupError`."""
    require_sound(scan)
    writer = _Writer(scan, gate, GivenCommands(hand_written))
    sections = {
        "Project": [writer.purpose(), _bullets(writer.stack())],
        "Commands": writer.commands(),
        "Layout": [_bullets(writer.layout())],
        "Generated files": writer.generated(),
    }
    blocks = [block for title, own in sections.items() if any(own) for block in (f"## {title}", *own)]
    body = "\n\n".join(filter(None, blocks))
    # The text is as Prettier's defaults would have it, but a project's options may wrap or indent it.
    return f"{_PRETTIER_OFF}\n\n{body}\n\n{_PRETTIER_ON}" if "Prettier" in scan.tools else body


class _Writer:
    def __init__(self, scan: Scan, gate: Gate, given: GivenCommands) -> None:
        self._scan, self._gate, self._given = scan, gate, given

    def purpose(self) -> str:
        source = "the description" if self._scan.description else "the README"
        purpose = self._gate.sentence(self._scan.overview, source, _PURPOSE_LENGTH)
        purpose = (
            purpose or "TODO: say what this project is for, in its manifest's description or its README."
        )
        name = self._scan.name
        if not name or _SAYS_NOTHING.search(name) or _letters(paths.name(name)) in _letters(purpose):
            return purpose
        return f"{self._gate.code(name[:_DESCRIPTION_LENGTH], 'the name')}: {purpose}"

    def stack(self) -> Iterator[str]:
        scan = self._scan
        names = dict.fromkeys([*scan.main_languages, *scan.frameworks[:_MOST_FRAMEWORKS]])
        yield f"Stack: {', '.join(names)}" if names else "TODO: no source files were found; name the stack."
        if tools := [name for name in scan.tools if name not in names][:_MOST_NAMES]:
            yield f"Tools: {', '.join(tools)}"
        if managers := list(self._managers()):
            yield f"Package manager: {', '.join(managers)}"
        if versions := list(map(self._version, _first_of_each_tool(scan)))[:_MOST_NAMES]:
            yield f"Versions: {', '.join(versions)}"

    def _managers(self) -> Iterator[str]:
        top = [each for each in self._scan.package_managers if each.folder == "."]
        for manager in top:
            # pip is only what is left when nothing points to another.
            if manager.ecosystem in _HAS_RIVALS and manager.evidence and manager.name not in ("", "pip"):
                name = self._words(manager.name, "the package manager")
                yield f"{name} for {_HAS_RIVALS[manager.ecosystem]}" if len(top) > 1 else name

    def commands(self) -> list[str]:
        jobs: dict[tuple[str, str], list[Command]] = {}
        for command in self._scan.commands:
            jobs.setdefault((command.folder, command.role), []).append(command)
        kept = sorted(jobs, key=lambda job: (job[0] != ".", _URGENCY.get(job[1], len(_URGENCY))))
        lines = [
            f"{_label(left[0])}: {'; '.join(map(self._command, left))}"
            for (folder, role), commands in jobs.items()
            if (folder, role) in kept[:_MOST_COMMANDS]
            and (left := [each for each in commands if not self._given.includes(each)])
        ]
        lead = ["Run these from the folder that holds this file."] if lines else []
        return [*lead, _bullets([*lines, *self._open_questions()])]

    def _command(self, command: Command) -> str:
        line = self._line(command.command, command.folder)
        note = self._words(command.description, "a task's description")
        return f"{line} - {note}" if note else line

    def _open_questions(self) -> Iterator[str]:
        found = {command.role for command in self._scan.commands}
        if any(command.command == "make check" for command in self._scan.commands):
            found.add("test")  # GNU's name for it.
        wanted = _EXPECTED if found else ("build", *_EXPECTED)
        if missing := [role for role in wanted if role not in found and not self._given.mentions(role)]:
            jobs = " or ".join(filter(None, (", ".join(missing[:-1]), missing[-1])))
            yield f"TODO: no command was found to {jobs}; give any outside this region."
        unsettled = [each.folder for each in self._scan.package_managers if each.conflict]
        if unsettled:
            yield f"TODO: the evidence on the package manager conflicts in {self._folders(unsettled)}."

    def layout(self) -> Iterator[str]:
        scan = self._scan
        by_ecosystem = {each.ecosystem: each for each in scan.workspaces if not paths.parent(each.manifest)}
        tops = list(by_ecosystem.values())[:_MOST_WORKSPACES]
        for workspace in tops:
            managers = (each for each in scan.package_managers if each.ecosystem == workspace.ecosystem)
            manager = next((each.name for each in managers if each.folder == "."), "")
            owner = self._words(manager or workspace.ecosystem, "the package manager")
            line = f"Workspace ({owner}): {self._members(workspace.members)}"
            yield f"{line}. For one member: `{_ONE_MEMBER[manager]}`" if manager in _ONE_MEMBER else line
        if scan.projects:
            yield f"Projects with commands of their own: {self._members(sorted(scan.projects))}"
        listed = {each.partition("/")[0] for workspace in tops for each in workspace.members}
        for role in ("source", "tests", "docs"):
            folders = [each.path for each in scan.important_folders if each.role == role]
            if set(folders) - listed - set(scan.projects):
                yield f"{role.capitalize()}: {self._folders(folders)}"

    def generated(self) -> list[str]:
        by_maker: dict[tuple[str, str], list[Generated]] = {}
        for entry in (each for each in self._scan.generated if not is_sample(each.path)):
            by_maker.setdefault((entry.command, entry.folder), []).append(entry)
        unknown = by_maker.pop(("", "."), [])
        lines = [
            f"{self._paths([each.path for each in entries], _MOST_PATHS)}: run {self._line(*maker)}"
            for maker, entries in list(by_maker.items())[: _MOST_GENERATED - 1]
        ]
        if unknown:
            lines.append(
                f"{self._paths([each.path for each in unknown], _MOST_PATHS)} (TODO: no command was found)"
            )
        return ["Do not edit these by hand.", _bullets(lines)] if lines else []

    def _version(self, pin: Pin) -> str:
        tool = _TOOL_NAMES.get(pin.tool) or self._words(pin.tool, pin.source)
        is_number = re.fullmatch(r"[\d.]+", pin.version)
        version = pin.version if is_number else self._gate.code(pin.version[:_DESCRIPTION_LENGTH], pin.source)
        folder = paths.parent(pin.source)
        return f"{tool} {version} in {self._folders([folder])}" if folder else f"{tool} {version}"

    def _words(self, text: str, source: str) -> str:
        return self._gate.sentence(text, source, _DESCRIPTION_LENGTH)

    def _line(self, command: str, folder: str) -> str:
        return self._gate.code(typed(command, folder), "a command")

    def _members(self, folders: Sequence[str]) -> str:
        return self._folders(folders if len(folders) <= _MOST_NAMES else _by_parent(folders))

    def _folders(self, folders: Sequence[str]) -> str:
        return self._paths([each if each.endswith("*") else f"{each}/" for each in folders])

    def _paths(self, names: Sequence[str], most: int = _MOST_NAMES) -> str:
        shown = ", ".join(self._gate.code(name, "a path") for name in names[:most])
        return f"{shown} and others" if len(names) > most else shown


def _label(command: Command) -> str:
    is_configuration = command.role == "install" and command.command.startswith(("cmake ", "meson "))
    return "Configure" if is_configuration else _ROLES[command.role]


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _first_of_each_tool(scan: Scan) -> list[Pin]:
    """The top folder's pin, else that of a project whose commands are given."""
    folders = {"", *(command.folder for command in scan.commands)}
    unused = {"npm", "pnpm", "yarn"} - {manager.name for manager in scan.package_managers}
    first: dict[str, Pin] = {}
    for pin in scan.pins:
        if paths.parent(pin.source) in folders and pin.tool not in unused:
            first.setdefault(pin.tool, pin)
    return list(first.values())


def _by_parent(folders: Sequence[str]) -> list[str]:
    """Siblings as `parent/*`, so that a new member leaves the line as it is. Source leads, the most first."""
    families: dict[str, list[str]] = {}
    for folder in [each for each in folders if not foreign_kind(each)] or folders:
        families.setdefault(paths.parent(folder) or f"{folder}/", []).append(folder)
    outermost = [
        (parent, members)
        for parent, members in families.items()
        if not any(len(families.get(above, ())) > 1 for above in paths.upward(paths.parent(parent)))
    ]
    outermost.sort(key=lambda family: (folder_role(family[0].partition("/")[0]) is not None, -len(family[1])))
    return [f"{parent}/*" if len(members) > 1 else members[0] for parent, members in outermost]
