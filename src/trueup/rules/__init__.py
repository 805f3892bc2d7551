"""One module a rule, named after it: `dead-path` is `dead_path.py`.

A rule's docstring is its page of the manual: a line that says what it finds, a paragraph or two on why and
how it decides, and an `Example:` with an indented block.
"""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

if TYPE_CHECKING:
    from trueup.model.report import Severity
    from trueup.model.verdicts import Verdict
    from trueup.rules.inspection import Inspection


class Rule(Protocol):
    def check(self, inspection: Inspection) -> Iterable[Verdict]: ...


class Entry(NamedTuple):
    severity: Severity
    #: Whether its verdicts count as claims verified, broken and unverifiable.
    judges_claims: bool = False


#: In the order that they run: the rules that report unreadable files follow those that read them.
RULES: dict[str, Entry] = {
    "dead-path": Entry("error", judges_claims=True),
    "dead-link": Entry("error", judges_claims=True),
    "dead-import": Entry("error", judges_claims=True),
    "dead-command": Entry("error", judges_claims=True),
    "dead-symbol": Entry("error", judges_claims=True),
    "wrong-package-manager": Entry("error", judges_claims=True),
    "wrong-stack": Entry("error", judges_claims=True),
    "wrong-version": Entry("error", judges_claims=True),
    "truncated": Entry("warning"),
    "shadowed": Entry("warning"),
    "never-loaded": Entry("warning"),
    "diverged": Entry("warning"),
    "global-conflict": Entry("warning"),
    "oversized": Entry("warning"),
    "vague": Entry("info"),
    "possibly-outdated": Entry("info"),
    "invalid-plugin": Entry("error"),
    "invalid-skill": Entry("warning"),
    "invalid-mcp-config": Entry("error"),
    "clamped-permission": Entry("info"),
    "hidden-text": Entry("error"),
    "secret": Entry("error"),
    "missing-instructions": Entry("error"),
    "incomplete-scan": Entry("error"),
    "broken-manifest": Entry("error"),
    "unreadable-file": Entry("error"),
    "over-limit": Entry("error"),
    "unused-suppression": Entry("warning"),
}


def load(name: str) -> Rule:
    return cast("Rule", import_module(f"{__name__}.{name.replace('-', '_')}"))
