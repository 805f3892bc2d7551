"""A class, function, constant or variable of this project that its code no longer has.

An agent searches for it, finds nothing, and may write it anew. All names are searched for in one pass, in any
language. One that lives on only in comments, changelogs, recorded test data or instruction files is gone.

A missing name is convicted only on evidence that it is this project's: history shows that the project defined
it when the line was written (an error), or the file, class or module named with it lacks it, a file has nearly
its name, or the names listed with it are defined here (a warning). Names from dependencies, generated code and
examples are unverifiable.

Example:

    Get connections from `ConnectionBroker`.
"""

from collections.abc import Iterator

from trueup.claims import shapes, stance
from trueup.model.verdicts import Broken, Unverifiable, Verdict, Verified
from trueup.repo.revisions import Revision
from trueup.rules.evidence import former_code
from trueup.rules.evidence.code import Sighting
from trueup.rules.evidence.guides import when_written
from trueup.rules.evidence.symbol_signs import suspect
from trueup.rules.evidence.symbols import Symbol, SymbolSearch
from trueup.rules.inspection import Inspection


def check(inspection: Inspection) -> Iterator[Verdict]:
    search = SymbolSearch(inspection)
    missing: list[tuple[Symbol, str, Revision | None]] = []
    for symbol in search.symbols:
        name = search.missing_part(symbol)
        if name is not None:
            missing.append((symbol, name, _written(inspection, symbol)))
        elif sign := search.misplaced(symbol):
            yield _unless_excused(symbol, sign)
        else:
            yield Verified(symbol.claim.place)
    written: dict[str, Revision] = {}
    for _, name, revision in missing:
        if revision and shapes.is_distinctive(name):
            written[name] = max(revision, written.get(name, revision))
    hints = {word for symbol, name, _ in missing if name in written for word in symbol.hints}
    former = former_code.find(inspection, written, hints)
    for symbol, name, revision in missing:
        if (
            revision
            and name in former
            and _was_ours(symbol, former[name])
            and not _is_local_now(inspection, former[name])
        ):
            yield _gone(inspection, symbol, name, former[name], revision)
        elif sign := suspect(search, symbol, name):
            yield _unless_excused(symbol, sign)
        else:
            yield Unverifiable(symbol.claim.place, "nothing shows that it is a name of this project")


def _written(inspection: Inspection, symbol: Symbol) -> Revision | None:
    claim = symbol.claim
    stances = stance.stances(claim.context)
    if stance.is_plainly_absent(claim.context) or stances & {"ruled out", "history"}:
        return None
    return when_written(inspection, claim, whole_line=bool(stances)) or (
        None if stances else inspection.tree.history.head
    )


def _is_local_now(inspection: Inspection, then: Sighting) -> bool:
    """Its file was taken out of git and is ignored: it may live on, on each developer's disk."""
    return not inspection.tree.is_file(then.file) and inspection.tree.ignores(then.file)


def _was_ours(symbol: Symbol, then: Sighting) -> bool:
    """A dependency's name that the code has merely stopped using is still a true name."""
    return then.defined or (symbol.is_variable and not symbol.is_read_by_a_tool) or then.file.endswith("css")


def _gone(inspection: Inspection, symbol: Symbol, name: str, then: Sighting, written: Revision) -> Broken:
    when = inspection.tree.history.dropped(then.file, name, written) or "after this was written"
    return Broken(
        symbol.claim.place, f"{name} is no longer in the code", (f"removed from {then.file} {when}",)
    )


def _unless_excused(symbol: Symbol, sign: Broken) -> Verdict:
    claim = symbol.claim
    if stances := stance.stances(claim.context):
        return Unverifiable(claim.place, stance.described(stances))
    if shapes.is_stand_in(claim.text):
        return Unverifiable(claim.place, "it is a placeholder")
    return sign
