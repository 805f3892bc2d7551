"""A command uses another package manager than the project does.

An agent that obeys it writes a second lock file, or installs versions that nobody tested. The nearest
`packageManager` field or lock file decides. Global installs, one-off tools and advice to the project's users
are left alone. `--fix` changes the name where the command then means the same.

Example:

    Install with `yarn install`.        (beside a pnpm-lock.yaml)
"""

import re
from collections.abc import Iterator

from trueup.claims import stance
from trueup.model.commands import WrongManager
from trueup.model.verdicts import Broken, Fix, Unverifiable, Verdict
from trueup.rules.evidence.calls import Run, runs
from trueup.rules.inspection import Inspection


def check(inspection: Inspection) -> Iterator[Verdict]:
    everything = inspection.shared(runs)
    #: The programs that each line of commands names.
    offered: dict[tuple[str, tuple[int, ...]], set[str]] = {}
    for run in everything:
        offered.setdefault(_block(run), set()).add(run.claim.words[0].text)
    for run in everything:
        for finding in run.findings[0]:
            if isinstance(finding, WrongManager):
                yield _judge(run, finding, offered[_block(run)])


def _block(run: Run) -> tuple[str, tuple[int, ...]]:
    return run.guide.file, run.claim.context.series[:1]


def _judge(run: Run, finding: WrongManager, offered: set[str]) -> Verdict:
    place, context = run.about(finding.word).place, run.claim.context
    if stances := stance.stances(context) - {"to create"}:
        return Unverifiable(place, stance.described(stances))
    if re.search(r"\b(?:via|runs|ran|spawns|calls|invokes|triggers|by)\W+$", context.before):
        return Unverifiable(place, "the text tells what a program does, not what to type")
    if run.guide.is_task:
        return Unverifiable(place, "a skill or command may be about another project")
    if finding.manager in offered and " or " in f" {context.before} {context.after} ".replace("(", " "):
        return Unverifiable(place, "the text offers a choice of package managers")
    fix = Fix(finding.manager, finding.same_meaning)
    return Broken(place, finding.message, finding.evidence, fix, proven=finding.proven)
