"""Dependencies and services that a manifest had when a line was written, and that nothing has now."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from trueup.claims import stance
from trueup.ecosystems.project import Project, ecosystem_of_manifest
from trueup.ecosystems.stack import TECHNOLOGIES
from trueup.model.verdicts import Broken
from trueup.repo.overlay import Overlay
from trueup.repo.revisions import Revision
from trueup.rules.evidence.code import Code
from trueup.rules.evidence.dependencies import Dependencies
from trueup.rules.evidence.guides import Guide, when_written
from trueup.rules.inspection import Inspection
from trueup.syntax import paths

_MOST_MANIFESTS = 60
#: What runs or imports a package that now comes with another one.
_IMPORTING = rb"""(?:from|import|require|npx|uvx|id:)[ ("']+"""
_NAME = re.compile(rb"[a-z@][a-z0-9_@/.-]{2,80}")
#: What a package's name adds to the name of the thing itself.
_AFFIXES = frozenset(
    {"js", "ts", "rs", "py", "php", "go", "node", "python", "client", "core", "dom", "cli", "sdk"}
)


class _Version(NamedTuple):
    """A manifest as it was."""

    age: int
    path: str
    blob: str


def whole_words(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        before, after = text[at - 1 : at], text[at + len(word) : at + len(word) + 2]
        is_joined = after[:1].isalnum() or (after[:1] in "_." and after[1:].isalnum())
        if not (before.isalnum() or (before and before in "_-.@")) and not is_joined:
            yield at
        at = text.find(word, at + len(word))


def verdicts(inspection: Inspection, guides: list[Guide]) -> Iterator[Broken]:
    history = inspection.tree.history
    revisions = {revision for guide in guides for revision in history.milestones(guide.file)}
    changes = history.changes_since(revisions, "DM") if guides else []
    old = [_Version(age, each.path, each.old) for age, each in changes if ecosystem_of_manifest(each.path)]
    old = sorted(
        (each for each in old if not inspection.project.foreign_kind(each.path)),
        key=lambda each: (each.path.count("/"), each),
    )
    lost: dict[_Version, set[str]] = {}
    for guide in guides:
        own = inspection.shared(Dependencies).own_folder(guide)
        near = [each for each in old if paths.is_within(each.path, own)]
        prose = guide.document.prose.lower()
        words = set(re.findall(r"[a-z0-9]+", prose)) if near else set()
        for version in near[:_MOST_MANIFESTS]:
            if version not in lost:
                lost[version] = _lost_names(inspection, version)
            for name in sorted(lost[version]):
                titles = [
                    title for title in _titles(name) if re.split(r"\W", title)[0] in words and title in prose
                ]
                yield from _convictions(inspection, guide, version, name, titles)


def _lost_names(inspection: Inspection, version: _Version) -> set[str]:
    """Cheaply, from the text: the words that the manifest has lost."""
    then = inspection.tree.history.read(version.blob).lower()
    now = inspection.shared(Dependencies).text(version.path)
    gone = set(then.splitlines()) - set(now.splitlines())
    names = set(_NAME.findall(b"\n".join(gone)))
    return {name.decode() for name in names - set(_NAME.findall(now))} if names else set()


def _titles(dependency: str) -> list[str]:
    """How prose would name it, in lower case: `acme/searchdb-php` is SearchDB."""
    last = dependency.rpartition("/")[2]
    parts = re.split(r"[-_.]", last)
    core = [part for part in parts if part not in _AFFIXES] or re.split(
        r"[-_.]", dependency.lstrip("@").partition("/")[0]
    )
    titles = {last, " ".join(core), "".join(core), *(["next.js"] if dependency == "next" else ())}
    return sorted(title for title in titles if len(title) > 2 and title not in _AFFIXES)


def _convictions(
    inspection: Inspection, guide: Guide, version: _Version, name: str, titles: list[str]
) -> Iterator[Broken]:
    document = guide.document
    for title in titles:
        known = next((each for each in TECHNOLOGIES if each.name.lower() == title), None)
        if known and not known.is_dependency(name):
            continue  # A client library went, and not the thing itself.
        starts = list(whole_words(document.prose.lower(), title))[:50]
        claims = [document.claim("technology", start, start + len(title)) for start in starts]
        claims = [claim for claim in claims if _is_a_name(claim.text, claim.context.before, name)]
        claims = [claim for claim in claims if not stance.stances(claim.context) - {"to create", "example"}]
        written = {claim: when_written(inspection, claim) or inspection.tree.history.head for claim in claims}
        dated = {claim: since for claim, since in written.items() if since and version.age <= since.age}
        if (
            dated
            and not _is_still_used(inspection, guide, title)
            and _was_dependency(inspection, version, name)
        ):
            since: Revision = max(dated.values())
            when = inspection.tree.history.dropped(version.path, name, since) or "after this was written"
            for claim in dated:
                yield Broken(
                    claim.place,
                    f"the project no longer uses {claim.text}",
                    (f"{version.path} dropped {name} {when}",),
                )


def _is_a_name(text: str, before: str, dependency: str) -> bool:
    """Many packages are called by an English word. Prose that means the package spells it as a name."""
    known = any(
        each.name.lower() == text.lower() and (text == each.name or not each.name.istitle())
        for each in TECHNOLOGIES
    )
    has_inner_capital = any(map(str.isupper, text[1:])) and not text.isupper() and " " not in text
    is_joined = text == dependency and "-" in text
    in_mid_sentence = (
        text[0].isupper()
        and not text.isupper()
        and bool(re.search(r"\b(?:with|uses?|using|via|by|and|\+) \W*$", before))
    )
    return known or has_inner_capital or is_joined or in_mid_sentence


def _was_dependency(inspection: Inspection, version: _Version, name: str) -> bool:
    text = inspection.tree.history.read(version.blob).decode("utf-8", "replace")
    package = Project(Overlay(inspection.tree, {version.path: text})).package(version.path)
    return package is not None and any(
        name in (each.lower(), each.lower().rpartition(":")[2]) for each in package.dependencies
    )


def _is_still_used(inspection: Inspection, guide: Guide, title: str) -> bool:
    dependencies = inspection.shared(Dependencies)
    known = next((each for each in TECHNOLOGIES if each.name.lower() == title), None)
    words = known.dependencies if known else re.split(r"\W", title)[:1]
    squashed = re.sub(r"\W", "", title)
    for package in dependencies.mentioning(dependencies.manifests(guide), *words):
        for name in (package.name, *package.dependencies):
            if known.is_dependency(name) if known else squashed in re.sub(r"[\W_]", "", name.lower()):
                return True
    code, own = inspection.shared(Code), dependencies.own_folder(guide)
    if known:
        files = (
            file
            for name in inspection.tree.by_name
            if known.is_file(name)
            for file in inspection.tree.named(name)
        )
        is_set_up = any(
            paths.is_within(file, own) and not inspection.project.foreign_kind(file) for file in files
        )
        return is_set_up or code.says(own, known.dependencies[:1], after=_IMPORTING)
    return code.says(own, {title.replace(" ", joint) for joint in ("", "-", "_")})
