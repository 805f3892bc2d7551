"""The instruction files of a run, read into claims."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from trueup.agents.files import home_folder, instruction_kind
from trueup.claims.document import Document
from trueup.model.claims import Claim, Kind
from trueup.model.report import SkippedFile
from trueup.repo.revisions import Revision
from trueup.rules.evidence import installed
from trueup.rules.inspection import Inspection
from trueup.syntax import paths

#: How many characters on either side of a claim make its phrase, and its line.
PHRASE = 24
LINE = 200


class Guide(NamedTuple):
    document: Document
    #: The folder that it speaks for.
    home: str
    #: The folders of the names that lead to it, its own first.
    folders: tuple[str, ...]
    #: A skill, command, subagent or sample, which may well describe some other project.
    is_task: bool

    @property
    def file(self) -> str:
        return self.document.file


def guides(inspection: Inspection) -> list[Guide]:
    found = []
    for file, names in inspection.instruction_files.items():
        if sign := installed.sign(inspection, file):
            inspection.skipped.append(SkippedFile(file, f"its claims, since {sign}"))
            continue
        name = file if file in names else names[0]
        is_task = instruction_kind(name, inspection.scope) == "task" or _is_a_sample(inspection, file)
        folders = tuple(dict.fromkeys(map(paths.parent, (file, *names))))
        found.append(Guide(Document(file, inspection.text(file)), home_folder(name), folders, is_task))
    return found


def _is_a_sample(inspection: Inspection, file: str) -> bool:
    """Its title offers it for copying into another project."""
    name = r"(?:AGENTS|CLAUDE)\.md"
    title = rf"(?i)# (?:(?:example|sample) [\w -]*{name}|{name} (?:example|template)\s*\n)"
    return "/" in file and bool(re.match(title, inspection.text(file)))


def claims_of(inspection: Inspection, kind: Kind) -> Iterator[tuple[Guide, Claim]]:
    for guide in inspection.shared(guides):
        yield from ((guide, claim) for claim in guide.document.claims if claim.kind == kind)


def when_written(inspection: Inspection, claim: Claim, *, reach: int = 0) -> Revision | None:
    """Since when the file has held the claim's text, with as much of its line on either side as `reach`.

    A name that was worded anew after the thing went may be there to tell of just that.
    """
    history = inspection.tree.history
    if history.limitation:
        inspection.notes.append(f"less evidence was at hand: {history.limitation}")
    text = inspection.text(claim.place.file)
    start, end = claim.place.start or 0, claim.place.end or 0
    before = text[max(0, start - reach) : start].rpartition("\n")[2]
    after = text[end : end + reach].partition("\n")[0]
    if reach < LINE:
        # A formatter pads the cells of a table anew.
        before, after = before.rpartition("|")[2].lstrip(), after.partition("|")[0]
    return history.written(claim.place.file, before + text[start:end] + after.rstrip())
