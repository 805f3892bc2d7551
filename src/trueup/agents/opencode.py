"""opencode 1.19.5, from recorded requests and its source."""

import os
from contextlib import suppress

from trueup.agents import homes
from trueup.agents.prompt import PROJECT, USER, Prompt
from trueup.agents.reader import at, is_within, upward
from trueup.model.errors import BadContent
from trueup.syntax import data, globs

_CONFIG_NAMES = ("opencode.json", "opencode.jsonc")
_CLAUDE_SWITCHES = ("OPENCODE_DISABLE_CLAUDE_CODE", "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT")


def load(prompt: Prompt) -> None:
    home = prompt.personal_folder("opencode")
    written = prompt.environment.get("OPENCODE_CONFIG_DIR")
    extra = homes.expand(prompt.reader.host, written) if written else None
    reads_claude = not any(_is_on(prompt, name) for name in _CLAUDE_SWITCHES)
    fallback = prompt.present([prompt.reader.host.home], ".claude/CLAUDE.md") if reads_claude else []
    prompt.take_first([*prompt.present(dict.fromkeys([extra, home]), "AGENTS.md"), *fallback], USER)
    names = ("AGENTS.md", *["CLAUDE.md"] * reads_claude)
    folders = (
        [] if _is_on(prompt, "OPENCODE_DISABLE_PROJECT_CONFIG") else [*upward(prompt.start, prompt.git_root)]
    )
    winners: list[str] = []
    for name in names:
        if winners:
            prompt.shadow(prompt.present(folders, name), winners[0])
        else:
            winners = prompt.present(folders, name)
    prompt.take_all(winners)
    taken = {file.path for file in prompt.files}
    for written in _instructions(prompt, home, extra, folders):
        for path in _matches(prompt, written, folders):
            if path not in taken:
                taken.add(path)
                is_personal = written.startswith("~/") and not is_within(path, prompt.root)
                prompt.take(path, USER if is_personal else PROJECT)
    for folder in prompt.below():
        prompt.defer_to_folder(folder, prompt.present([folder], *names)[:1])


def _is_on(prompt: Prompt, variable: str) -> bool:
    return prompt.environment.get(variable, "").lower() in ("1", "true")


def _instructions(prompt: Prompt, home: str | None, extra: str | None, folders: list[str]) -> list[str]:
    """Every configuration adds to the list. `extra` is the folder that a variable adds."""
    places = [(home, name) for name in _CONFIG_NAMES]
    if chosen := prompt.environment.get("OPENCODE_CONFIG"):
        places.append((prompt.start, chosen))
    places += [(folder, name) for folder in reversed(folders) for name in _CONFIG_NAMES]
    owners = (*folders, prompt.reader.host.home)
    places += [(folder, f".opencode/{name}") for folder in owners for name in _CONFIG_NAMES]
    places += [(extra, name) for name in _CONFIG_NAMES]
    configs = [prompt.settings(folder, name, data.parse_jsonc) for folder, name in places]
    with suppress(BadContent):
        configs.append(data.parse_jsonc(prompt.environment.get("OPENCODE_CONFIG_CONTENT") or "{}"))
    listed = (written for config in configs for written in data.strings(config, "instructions"))
    return [written for written in dict.fromkeys(listed) if "://" not in written]


def _matches(prompt: Prompt, written: str, folders: list[str]) -> list[str]:
    if written.startswith("~/") or os.path.isabs(written):
        path = homes.expand(prompt.reader.host, written)
        return _glob(prompt, *os.path.split(path)) if path else []
    return [path for folder in folders for path in _glob(prompt, folder, written)]


def _glob(prompt: Prompt, folder: str, pattern: str) -> list[str]:
    if not globs.is_glob(pattern):
        return prompt.present([folder], pattern)
    literal = globs.literal_folder(pattern)
    top, rest = at(folder, literal), pattern[len(literal) :].lstrip("/")
    if "/" in rest or "**" in rest:
        candidates = prompt.reader.walk(top, ("",))
    else:
        candidates = [os.path.join(top, name) for name in prompt.reader.names(top)]
    matches, skipped = globs.matcher(rest), len(os.path.join(top, ""))
    return [path for path in candidates if matches(path[skipped:].replace(os.sep, "/")) and prompt.has(path)]
