"""Cline, from published documentation only. The start is the folder that is open in the editor.

Every rule is taken to be switched on.
"""

from trueup.agents import rule_files
from trueup.agents.prompt import Prompt, Way
from trueup.agents.reader import at, is_within

NAMES = (".clinerules", ".cursorrules", ".windsurfrules", "AGENTS.md")
_RULE_FOLDERS = (".clinerules", ".cline/rules")
_ENDINGS = (".md", ".txt")
_NOT_RULES = ("workflows", "hooks", "skills")


def load(prompt: Prompt) -> None:
    prompt.take_all(prompt.rules(prompt.personal_folder("cline"), ".", *_ENDINGS), Way("user"))
    prompt.take_all(prompt.present([prompt.reader.host.home], ".agents/AGENTS.md"), Way("user"))
    others = [at(prompt.start, f".clinerules/{name}") for name in _NOT_RULES]
    for path in (path for name in _RULE_FOLDERS for path in prompt.rules(prompt.start, name, *_ENDINGS)):
        if not any(is_within(path, folder) for folder in others):
            when = rule_files.condition(rule_files.patterns(prompt.text(path), "paths"))
            prompt.take_or_defer(path, when, Way(clean=rule_files.body))
    prompt.take_all(prompt.present([prompt.start], *NAMES), Way(once=True))
