"""A framework, tool or service that the project does not use, or no longer uses.

An agent writes code for what it is told is there. The file's own package, those below it and those above it
decide, never a sibling. Only assertions count: not "do not use X", an example or a remark about the past.

It is an error when history shows that a manifest had the dependency or service when the line was written, and
nothing has it now. For a well-known framework or tool, it is a warning when the project uses a rival instead.

Example:

    Tests use Jest.        (where package.json has vitest)
"""

import re
from collections.abc import Iterator

from trueup.claims import stance
from trueup.ecosystems.stack import TECHNOLOGIES, Technology
from trueup.model.claims import Claim
from trueup.model.verdicts import Broken, Unverifiable, Verdict, Verified
from trueup.rules.evidence import dropped_dependencies
from trueup.rules.evidence.code import Code
from trueup.rules.evidence.dependencies import Dependencies
from trueup.rules.evidence.guides import Guide, guides
from trueup.rules.inspection import Inspection
from trueup.syntax import paths

_ASSERTING = re.compile(
    r"\b(?:us(?:es?|ing)|built|written|based|powered|with|via|by|runs?|is an?|an?|through)\b[^.;]{0,60}$|^[^:]{0,40}:[^.]*$"
)
_LISTING = re.compile(
    r"stack|technolog|framework|tool|dependenc|librar|architecture|overview|frontend|backend|testing"
)
_ABOUT_OTHERS = re.compile(
    r"support|integrat|adapter|compatib|plugin|inspired|alternative|users?\b|-style|-like|equivalent|port(?:ed)? (?:of|from)"
    r"|bindings?\b|works with|projects\b|apps\b|same|familiar|detect|convert|import|\bor\b"
)
_MOST_MENTIONS = 50


def check(inspection: Inspection) -> Iterator[Verdict]:
    subjects = [guide for guide in inspection.shared(guides) if not guide.is_task]
    yield from dropped_dependencies.verdicts(inspection, subjects)
    for guide in subjects:
        lower = guide.document.prose.lower()
        for technology in TECHNOLOGIES:
            if technology.name.lower() in lower and (claims := _mentions(guide, technology)):
                yield from _judge(inspection, guide, technology, claims)


def _mentions(guide: Guide, technology: Technology) -> list[Claim]:
    """A name that is also an English word counts only with its capital, in mid-sentence or in a list."""
    name, prose = technology.name, guide.document.prose
    spellings = {name, name.lower()} if not name.istitle() or name in ("Jest", "Vitest") else {name}
    starts = sorted(
        start for spelling in spellings for start in dropped_dependencies.whole_words(prose, spelling)
    )
    longer = [each.name for each in TECHNOLOGIES if each.name.startswith(f"{name} ")]
    starts = [start for start in starts if not prose.startswith(tuple(longer), start)]
    return [guide.document.claim("technology", start, start + len(name)) for start in starts[:_MOST_MENTIONS]]


def _judge(
    inspection: Inspection, guide: Guide, technology: Technology, claims: list[Claim]
) -> Iterator[Verdict]:
    traces: dict[str, str | None] = {}
    for claim in claims:
        subjects = [guide, *inspection.shared(Dependencies).named_packages(guide, claim)]
        for each in subjects:
            if each.home not in traces:
                traces[each.home] = _trace(inspection, each, technology)
        if any(traces[each.home] for each in subjects):
            yield Verified(claim.place)
        elif _is_asserted(claim):
            if rival := next(filter(None, (_rival(inspection, each, technology) for each in subjects)), None):
                yield Broken(
                    claim.place, f"the project does not use {technology.name}", (rival,), proven=False
                )
            else:
                yield Unverifiable(claim.place, "no manifest names it, or anything in its place")


def _is_asserted(claim: Claim) -> bool:
    context = claim.context
    before, after = (part.lower() for part in stance.sentence(context))
    above = " ".join((*context.introduction, *context.headings[:1])).lower()
    if stance.stances(context) - {"to create"} or _ABOUT_OTHERS.search(f"{above} {before} {after[:40]}"):
        return False
    is_listed = len(before) < 60 and len(context.series) > 1 and _LISTING.search(above)
    return bool(_ASSERTING.search(before) or is_listed)


def _trace(inspection: Inspection, guide: Guide, technology: Technology) -> str | None:
    """The manifest or configuration file that shows it in use."""
    dependencies, tree = inspection.shared(Dependencies), inspection.tree
    for package in dependencies.mentioning(dependencies.manifests(guide), *technology.dependencies):
        if any(map(technology.is_dependency, package.dependencies)) or technology.is_dependency(package.name):
            return package.manifest
    own = dependencies.own_folder(guide)
    names = filter(technology.is_file, tree.by_name) if technology.files else ()
    files = (file for name in names for file in tree.named(name) if not inspection.project.foreign_kind(file))
    return next(
        (each for each in files if paths.is_within(each, own) or paths.is_within(own, paths.parent(each))),
        None,
    )


def _rival(inspection: Inspection, guide: Guide, technology: Technology) -> str | None:
    """What the project uses in its place, if nothing in the code names it: it may come with something else."""
    name = technology.name.lower()
    rivals = (each for each in TECHNOLOGIES if each.role == technology.role and each is not technology)
    traces = ((each, _trace(inspection, guide, each)) for each in rivals)
    rival, trace = next(((each, trace) for each, trace in traces if trace), (technology, None))
    own = inspection.shared(Dependencies).own_folder(guide)
    if (
        not trace
        or inspection.tree.folders_named(name.replace(" ", "-"))
        or inspection.shared(Code).says(own, [name])
    ):
        return None
    return f"no manifest depends on it, and {trace} shows {rival.name}"
