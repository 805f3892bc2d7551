"""Where each agent keeps its personal files."""

import os

from trueup.repo.host import Host

#: The variable that moves an agent's folder, and where the folder is otherwise.
_FOLDERS = {
    "codex": ("CODEX_HOME", "~/.codex"),
    "claude": ("CLAUDE_CONFIG_DIR", "~/.claude"),
    "gemini": ("", "~/.gemini"),
    "opencode": ("", "~/.config/opencode"),
    "copilot": ("COPILOT_HOME", "~/.copilot"),
    "qwen": ("QWEN_HOME", "~/.qwen"),
    "zero": ("", "~/.config/zero"),
    "windsurf": ("", "~/.codeium/windsurf/memories"),
    "cline": ("", "~/Documents/Cline/Rules"),
}


def personal_folder(host: Host, agent: str) -> str | None:
    if agent not in _FOLDERS:
        return None
    variable, usual = _FOLDERS[agent]
    if moved := host.environment.get(variable):
        return expand(host, moved)
    if above := host.environment.get(_variable_of_parent(agent, host.platform)):
        return expand(host, f"{above}/{usual.rpartition('/')[2]}")
    return expand(host, usual)


def expand(host: Host, path: str) -> str | None:
    """`path` made absolute, or None when it starts at a home that is not set."""
    if path == "~" or path.startswith(("~/", "~\\")):
        return host.home and os.path.abspath(os.path.join(host.home, path[2:]))
    return os.path.abspath(path)


def _variable_of_parent(agent: str, platform: str) -> str:
    configuration = "APPDATA" if platform == "win32" else "XDG_CONFIG_HOME"
    return {"gemini": "GEMINI_CLI_HOME", "opencode": "XDG_CONFIG_HOME", "zero": configuration}.get(agent, "")
