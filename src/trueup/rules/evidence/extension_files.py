"""The repository's own plugins, skills and agent settings, for the rules that check them.

Finding them takes a few look-ups by name. What parses them is imported only when there is one.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from trueup.extensions.configs import (
    CLAUDE_MCP,
    CLAUDE_PLUGIN_CONFIGS,
    CONFIGS,
    OTHER_SETTINGS,
    PLUGIN_SIGNS,
    SKILL_FOLDERS,
    Config,
)
from trueup.model.errors import Unreadable
from trueup.rules.evidence.agent_loads import loads_of
from trueup.rules.evidence.imports import followed_imports
from trueup.syntax import paths

if TYPE_CHECKING:
    from trueup.rules.evidence.extension_documents import PluginDocument, SettingsDocument
    from trueup.rules.inspection import Inspection


class SettingsFile(NamedTuple):
    #: Its real name.
    file: str
    config: Config
    #: The folder of the project, or of the Claude Code plugin, that it belongs to.
    home: str
    in_plugin: bool


class SkillFile(NamedTuple):
    file: str
    #: The name of the folder that the agent finds it in.
    folder_name: str
    #: The agents that read it. None are known for a skill that is only published.
    agents: tuple[str, ...]


def settings_files(inspection: Inspection) -> list[SettingsFile]:
    found: dict[tuple[str, Config], SettingsFile] = {}
    for config in (*CONFIGS, *CLAUDE_PLUGIN_CONFIGS):
        for name, home in _ending_in(inspection, config.path):
            in_plugin = config in (CLAUDE_MCP, *CLAUDE_PLUGIN_CONFIGS) and _is_plugin(inspection, home)
            real = _own(inspection, name)
            if real and (in_plugin or config not in CLAUDE_PLUGIN_CONFIGS):
                found.setdefault((real, config), SettingsFile(real, config, home, in_plugin))
    return list(found.values())


def plugin_manifests(inspection: Inspection) -> list[str]:
    """Zero's, each under the name that Zero opens."""
    return [
        file
        for file in inspection.tree.named("plugin.json")
        if f"/{paths.parent(paths.parent(file))}".endswith("/.zero/plugins") and _own(inspection, file)
    ]


def skill_files(inspection: Inspection) -> list[SkillFile]:
    found: dict[str, SkillFile] = {}
    for name in inspection.tree.named("SKILL.md"):
        agents = _skill_readers(inspection, name)
        if agents is not None and (real := _own(inspection, name)):
            found.setdefault(real, SkillFile(real, paths.name(paths.parent(name)), agents))
    return list(found.values())


def settings_documents(inspection: Inspection) -> list[SettingsDocument]:
    if not (files := inspection.shared(settings_files)):
        return []
    from trueup.rules.evidence.extension_documents import SettingsDocument

    return [SettingsDocument(inspection, settings) for settings in files]


def plugin_documents(inspection: Inspection) -> list[PluginDocument]:
    if not (files := inspection.shared(plugin_manifests)):
        return []
    from trueup.rules.evidence.extension_documents import PluginDocument

    return [PluginDocument(inspection, file) for file in files]


def agent_texts(inspection: Inspection) -> dict[str, str]:
    """Every instruction file, skill, plugin and settings file that can be read, with its text."""
    tree = inspection.tree
    manifests = inspection.shared(plugin_manifests)
    skills = [skill.file for skill in inspection.shared(skill_files)]
    bundled = (file for owner in (*manifests, *skills) for file in tree.under(paths.parent(owner)))
    others = (name for path in OTHER_SETTINGS for name, _ in _ending_in(inspection, path))
    pages = (file for file in (*bundled, *_brought_in(inspection)) if file.endswith(".md"))
    names = (*manifests, *others, *pages)
    files = {
        *inspection.instruction_files,
        *skills,
        *filter(None, (_own(inspection, name) for name in names)),
    }
    files.update(settings.file for settings in inspection.shared(settings_files))
    texts = {}
    for file in sorted(files.difference(error.path for error in inspection.unreadable)):
        try:
            texts[file] = inspection.text(file)
        except Unreadable:
            continue
    return texts


def _brought_in(inspection: Inspection) -> Iterator[str]:
    """The files that instructions import, or that opencode's settings name."""
    yield from (each.file for each in inspection.shared(followed_imports) if each.file)
    if {"opencode.json", "opencode.jsonc"}.intersection(inspection.tree.children(inspection.scope)):
        loads = loads_of(inspection)
        yield from (loads.name(each.path) for each in loads.started_in(inspection.scope, "opencode").files)


def _own(inspection: Inspection, name: str) -> str | None:
    """The real name of a file that the user asked about, unless it leads out of the repository."""
    real = inspection.tree.resolve(name)
    return real if real in inspection.tree.file_set and inspection.covers(name) else None


def _ending_in(inspection: Inspection, path: str) -> Iterator[tuple[str, str]]:
    """Each file at `path` below some folder, with that folder."""
    tree, (folder, _, name) = inspection.tree, path.rpartition("/")
    if name.startswith("*"):
        inside = paths.join(inspection.scope, folder)
        children = (child for child in tree.children(inside) if child.endswith(name[1:]))
        yield from ((paths.join(inside, child), inspection.scope) for child in children)
    for file in tree.named(name):
        if f"/{file}".endswith(f"/{path}"):
            yield file, file.removesuffix(path).removesuffix("/")


def _is_plugin(inspection: Inspection, folder: str) -> bool:
    return any(inspection.tree.is_file(paths.join(folder, sign)) for sign in PLUGIN_SIGNS)


def _skill_readers(inspection: Inspection, file: str) -> tuple[str, ...] | None:
    """None for a `SKILL.md` that no agent would find here, such as an example or a product's own."""
    root = paths.parent(paths.parent(file))
    for kind in SKILL_FOLDERS:
        if f"/{root}".endswith(f"/{kind.path}"):
            return kind.agents
        if f"/{kind.path}/" in f"/{root}" and "codex" in kind.agents:
            return ("codex",)
    if "/.zero/plugins/" in f"/{file}":
        return ("zero",)
    if paths.name(root) != "skills":
        return None
    home = paths.parent(root)
    if _is_plugin(inspection, home):
        return ("claude",)
    return () if home == inspection.scope or paths.name(home) in (".github", ".cursor", ".opencode") else None
