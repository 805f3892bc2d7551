"""Windsurf, from published documentation only. The start is the folder that is open in the editor."""

from trueup.agents import rule_files
from trueup.agents.budget import Budget
from trueup.agents.prompt import Prompt, Way
from trueup.model.context import Scope

PERSONAL_CHARACTERS = 6_000
RULE_CHARACTERS = 12_000


def load(prompt: Prompt) -> None:
    for path in prompt.present([prompt.personal_folder("windsurf")], "global_rules.md"):
        prompt.take(path, _way(prompt.text(path), "user", PERSONAL_CHARACTERS))
    for folder in prompt.root_to_start():
        for path in prompt.rules(folder, ".windsurf/rules", ".md"):
            text = prompt.text(path)
            prompt.take_or_defer(path, _condition(text), _way(text, "project", RULE_CHARACTERS))
        prompt.take_all(prompt.present([folder], "AGENTS.md"), Way(once=True))
    prompt.take_all(prompt.present([prompt.start], ".windsurfrules"), Way(once=True))
    for folder in prompt.below():
        rules = prompt.rules(folder, ".windsurf/rules", ".md")
        prompt.defer_to_folder(folder, [*rules, *prompt.present([folder], "AGENTS.md")])


def _way(text: str, scope: Scope, characters: int) -> Way:
    budget = Budget(each=len(text[:characters].encode())) if len(text) > characters else None
    return Way(scope, budget, clean=rule_files.body)


def _condition(text: str) -> str | None:
    trigger = rule_files.values(text, "trigger")
    if trigger == ("glob",):
        return rule_files.waits_for(rule_files.patterns(text, "globs"))
    return {"model_decision": rule_files.BY_DESCRIPTION, "manual": rule_files.BY_MENTION}.get(
        "".join(trigger)
    )
