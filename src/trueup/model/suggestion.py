"""What `suggest` returns."""

from typing import Any, NamedTuple

from trueup.model.report import SCHEMA


class FilterChange(NamedTuple):
    """One kind of change that the content filter made to text from one source."""

    #: A file, or the part of the scan that the text came from.
    source: str
    change: str


class EvidenceFile(NamedTuple):
    path: str
    truncated: bool


class Suggestion(NamedTuple):
    prompt: str
    evidence: tuple[EvidenceFile, ...]
    filtered: tuple[FilterChange, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "prompt": self.prompt,
            "evidence": [file._asdict() for file in self.evidence],
            "filtered": [change._asdict() for change in self.filtered],
        }
