"""One module an agent, named after it: the files that it reads."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from trueup.model.errors import UsageError

if TYPE_CHECKING:
    from trueup.agents.prompt import Prompt


class Agent(Protocol):
    def load(self, prompt: Prompt) -> None: ...


class Entry(NamedTuple):
    title: str
    #: The version that is modelled, and where its rules came from.
    basis: str
    #: Files and folders that show that a project uses the agent.
    signs: tuple[str, ...]
    #: Whether it holds files to a budget.
    cuts: bool = False


_DOCUMENTATION = "from its documentation only"

AGENTS: dict[str, Entry] = {
    "codex": Entry("Codex", "0.177.3, recorded", (".codex", "AGENTS.override.md"), cuts=True),
    "claude": Entry("Claude Code", "2.1.358, recorded", (".claude", "CLAUDE.md")),
    "gemini": Entry("Gemini CLI", "0.72.0, recorded", (".gemini", "GEMINI.md")),
    "opencode": Entry("opencode", "1.19.5, recorded", (".opencode", "opencode.json", "opencode.jsonc")),
    "copilot": Entry(
        "Copilot CLI", "1.0.102, recorded", (".github/copilot-instructions.md", ".github/instructions")
    ),
    "qwen": Entry("Qwen Code", "0.24.4, recorded", (".qwen", "QWEN.md")),
    "zero": Entry("Zero", "ad34dc8d, by running its loader", (".zero", "ZERO.md"), cuts=True),
    "xcodeai": Entry("xcodeai", "2.1.0, from its source", (".xcodeai", ".agents.md")),
    "cursor": Entry("Cursor", _DOCUMENTATION, (".cursor", ".cursorrules")),
    "windsurf": Entry("Windsurf", _DOCUMENTATION, (".windsurf", ".windsurfrules"), cuts=True),
    "cline": Entry("Cline", _DOCUMENTATION, (".clinerules", ".cline")),
}


def module_of(name: str) -> Agent:
    if name not in AGENTS:
        raise UsageError(f"there is no agent {name!r}; choose from {', '.join(AGENTS)}")
    return cast("Agent", import_module(f"{__name__}.{name}"))
