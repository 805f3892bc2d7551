"""Drawings that show how files are to be arranged, and not which there are."""

from collections import Counter
from collections.abc import Iterable

from trueup.rules.evidence.references import Reference

WHY = "much of its drawing was never here, so it may be an illustration"

_FEWEST_INVENTED = 4
_LEAST_SHARE = 0.25


class Illustrations:
    def __init__(self, everything: Iterable[Reference], invented: Iterable[Reference]) -> None:
        """`invented` are those that neither the tree nor its history has."""
        sizes, counts = (Counter(filter(None, map(_drawing, each))) for each in (everything, invented))
        self._found = {
            drawing
            for drawing, count in counts.items()
            if count >= max(_FEWEST_INVENTED, _LEAST_SHARE * sizes[drawing])
        }

    def hold(self, reference: Reference) -> bool:
        return _drawing(reference) in self._found


def _drawing(reference: Reference) -> tuple[str, int] | None:
    claim = reference.claim
    return (claim.place.file, claim.context.series[0]) if claim.form == "drawing" else None
