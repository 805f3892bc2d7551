"""A script, target, task, workspace member or service that its runner does not define.

The agent runs it, reads the error and improvises, often by skipping the check. Each command is tried in every
folder that its context allows: the file's own, the root, one that a heading names, one that a `cd` enters.
Names that a runner computes at run time are unverifiable. `--fix` follows a script that was renamed with its
body unchanged.

Example:

    Run `pnpm test:e2e` before you push.
"""

from collections.abc import Iterator

from trueup.claims import shapes, stance
from trueup.ecosystems.project import Project, ecosystem_of_manifest, ecosystem_of_program
from trueup.model.claims import Claim
from trueup.model.commands import Call, Defined, Undefined, Unknown
from trueup.model.packages import Task
from trueup.model.verdicts import Broken, Fix, Unverifiable, Verdict, Verified
from trueup.repo.revisions import Revision
from trueup.rules import extension_commands
from trueup.rules.evidence.calls import Run, runs
from trueup.rules.evidence.guides import when_written
from trueup.rules.inspection import Inspection
from trueup.syntax import paths

#: Each past commit that is listed costs a git call.
_MOST_COMMITS = 6
_MOST_OTHER_FOLDERS = 200


def check(inspection: Inspection) -> Iterator[Verdict]:
    past: dict[Revision, Project] = {}
    for run in inspection.shared(runs):
        for finding in run.findings[0]:
            if isinstance(finding, Defined):
                yield Verified(run.about(finding.word).place)
            elif isinstance(finding, Unknown):
                yield Unverifiable(run.about(finding.word).place, finding.why)
            elif isinstance(finding, Undefined):
                yield _judge(inspection, run, finding, past)
    yield from inspection.shared(extension_commands.verdicts).get("dead-command", ())


def _judge(inspection: Inspection, run: Run, finding: Undefined, past: dict[Revision, Project]) -> Verdict:
    claim = run.about(finding.word)
    if stance.is_plainly_absent(claim.context):
        return Unverifiable(claim.place, "the text says that there is none")
    reason = _excuse(inspection, run, finding, claim)
    written = when_written(inspection, run.claim, whole_line=bool(reason))
    if written and (written in past or len(past) < _MOST_COMMITS):
        then = past.setdefault(written, Project(inspection.tree.history.at(written), inspection.scope))
        worked = (then.judge(Call(run.claim.words, folder)) for folder in run.folders)
        if any(Defined(finding.word) in findings for findings in worked):
            return _removed(inspection, claim, finding, then, written)
    if reason:
        return Unverifiable(claim.place, reason)
    near = inspection.hints.closest(finding.word.text, finding.known)
    evidence, fix = ((f"closest: {near}",), Fix(near, safe=False)) if near else ((), None)
    return Broken(
        claim.place, finding.message, evidence, fix, proven=finding.proven and bool(finding.manifest)
    )


def _excuse(inspection: Inspection, run: Run, finding: Undefined, claim: Claim) -> str | None:
    stances = stance.stances(claim.context) - {"example", "to create", "optional"}
    if stances:
        return stance.described(stances)
    if shapes.is_stand_in_argument(finding.word.text):
        return "it is a placeholder"
    if run.guide.is_task:
        return "a skill or command may be about another project"
    if not run.is_placed and (folder := _works_elsewhere(inspection, run, finding)) is not None:
        return f"it works in {folder or 'the root'}, which the text may mean"
    if not finding.manifest and not run.is_placed:
        return "it may be meant for another folder or project"
    return None


def _works_elsewhere(inspection: Inspection, run: Run, finding: Undefined) -> str | None:
    project = inspection.project
    if (
        "root" in " ".join((run.claim.context.before, *run.claim.context.introduction)).lower()
        and finding.manifest
    ):
        return None
    ecosystem = ecosystem_of_manifest(finding.manifest) or ecosystem_of_program(run.claim.words[0].text)
    folders = dict.fromkeys(map(paths.parent, project.manifests(ecosystem) if ecosystem else ()))
    near = [
        folder for folder in folders if paths.is_within(folder, run.guide.home) and folder not in run.folders
    ]
    works = (
        each
        for each in near[:_MOST_OTHER_FOLDERS]
        if Defined(finding.word) in project.judge(Call(run.claim.words, each))
    )
    return next(works, None)


def _removed(
    inspection: Inspection, claim: Claim, finding: Undefined, then: Project, written: Revision
) -> Broken:
    history, manifest, name = inspection.tree.history, finding.manifest, finding.word.text
    before, now = (_tasks(project, manifest) for project in (then, inspection.project))
    body = before[name].body if name in before else ""
    heirs = [task.name for task in now.values() if body and task.body == body and task.name not in before]
    when = history.dropped(manifest, name, written) if manifest else None
    when = when or "after this was written"
    if len(heirs) == 1:
        safe = heirs[0].replace(":", "").replace("-", "").replace("_", "").replace(".", "").isalnum()
        evidence = f"renamed to {heirs[0]} {when}" + "; --fix follows it" * safe
        return Broken(claim.place, finding.message, (evidence,), Fix(heirs[0], safe))
    near = inspection.hints.closest(name, finding.known)
    lines = (f"removed {when}", *([f"closest: {near}"] if near else ()))
    return Broken(claim.place, finding.message, lines, Fix(near, safe=False) if near else None)


def _tasks(project: Project, manifest: str) -> dict[str, Task]:
    package = project.package(manifest) if project.tree.is_file(manifest) else None
    return {task.name: task for task in package.tasks} if package else {}
