"""Plugins, skills, hooks and MCP servers. Every path is absolute, with its links not resolved."""

from typing import Any, Literal, NamedTuple

from trueup.model.report import SCHEMA

Scope = Literal["user", "project"]
Permission = Literal["allow", "prompt", "deny"]


class PluginTool(NamedTuple):
    name: str
    description: str
    #: As the manifest has it. A relative path starts at the plugin's folder.
    command: str
    args: tuple[str, ...]
    input_schema: dict[str, Any]
    #: The permission in force.
    permission: Permission
    #: The permission that the manifest asks for.
    requested_permission: Permission


class PluginHook(NamedTuple):
    name: str
    description: str
    event: str
    command: str
    args: tuple[str, ...]


class PluginFile(NamedTuple):
    """A prompt or a skill. Its path is inside the plugin's folder, and need not exist."""

    name: str
    description: str
    path: str


class Plugin(NamedTuple):
    id: str
    name: str
    version: str
    description: str
    scope: Scope
    enabled: bool
    manifest: str
    tools: tuple[PluginTool, ...]
    hooks: tuple[PluginHook, ...]
    prompts: tuple[PluginFile, ...]
    skills: tuple[PluginFile, ...]

    def as_json(self) -> dict[str, Any]:
        parts = ("tools", "hooks", "prompts", "skills")
        return self._asdict() | {part: [item._asdict() for item in getattr(self, part)] for part in parts}


class InvalidPlugin(NamedTuple):
    manifest: str
    scope: Scope
    #: Such as `tools[0].permission`, or "" when the fault is the whole file's.
    field: str
    #: The field and the cause, as a sentence.
    reason: str


class LoadedPlugins(NamedTuple):
    #: Sorted by id. Disabled ones are among them.
    plugins: tuple[Plugin, ...]
    invalid: tuple[InvalidPlugin, ...]
    #: Valid plugins that lost to a later one with the same id.
    overridden: tuple[Plugin, ...]


class Skill(NamedTuple):
    name: str
    description: str
    scope: Scope
    source: str
    #: The agents that look in its folder.
    agents: tuple[str, ...]
    #: The tools that it may use without asking.
    allowed_tools: str = ""
    #: The id of the plugin that bundles it.
    plugin: str | None = None


class Hook(NamedTuple):
    """A hook in an agent's settings. Hooks run without asking."""

    event: str
    matcher: str
    #: "command", or another kind, such as "prompt" or "http", whose text or address is in `command`.
    type: str
    command: str
    args: tuple[str, ...]
    enabled: bool
    agent: str
    scope: Scope
    source: str


class McpServer(NamedTuple):
    name: str
    transport: str
    command: str | None
    args: tuple[str, ...]
    url: str | None
    #: Names only: the values are never kept.
    env: tuple[str, ...]
    headers: tuple[str, ...]
    #: Whether its tools run without asking, as far as its own entry says.
    permission: Permission
    enabled: bool
    agent: str
    scope: Scope
    source: str


class Problem(NamedTuple):
    """A fault in a skill or in an agent's settings."""

    source: str
    reason: str


class Inventory(NamedTuple):
    loaded: LoadedPlugins
    skills: tuple[Skill, ...]
    hooks: tuple[Hook, ...]
    mcp_servers: tuple[McpServer, ...]
    problems: tuple[Problem, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "plugins": [plugin.as_json() for plugin in self.loaded.plugins],
            "invalid": [invalid._asdict() for invalid in self.loaded.invalid],
            "overridden": [
                {"id": plugin.id, "scope": plugin.scope, "manifest": plugin.manifest}
                for plugin in self.loaded.overridden
            ],
            "skills": [skill._asdict() for skill in self.skills],
            "hooks": [hook._asdict() for hook in self.hooks],
            "mcp_servers": [server._asdict() for server in self.mcp_servers],
            "problems": [problem._asdict() for problem in self.problems],
        }
