"""The code as it was when a line was written: the old versions of the files that have changed since."""

from collections.abc import Iterator, Mapping

from trueup.claims import shapes
from trueup.model.limits import MIB
from trueup.repo.changes import Change
from trueup.repo.revisions import Revision
from trueup.rules.evidence.code import Sighting, is_code, sightings
from trueup.rules.inspection import Inspection
from trueup.syntax import paths
from trueup.syntax.ownership import foreign_kind

#: Unpacking old files is slow, so only this much of the likeliest is read.
_MOST_FILES = 600
_MOST_BYTES = 8 * MIB


def find(inspection: Inspection, written: Mapping[str, Revision], hints: set[str]) -> dict[str, Sighting]:
    """Where each name lived after its revision. `hints` are words that the likeliest paths hold."""
    changed = inspection.tree.history.changes_since(written.values(), "DM") if written else []
    candidates = [
        (age, change)
        for age, change in changed
        if is_code(change.path) and not foreign_kind(paths.parent(change.path))
    ]
    words = hints | {word for name in written for word in shapes.words_of(name)}
    ranks = {path: _rank(path, words) for path in {change.path for _, change in candidates}}
    candidates.sort(key=lambda each: (ranks[each[1].path] - (each[1].status == "D"), each[0], each[1].path))
    found: dict[str, Sighting] = {}
    versions = list(_read(inspection, candidates[:_MOST_FILES]))
    for revision in sorted(set(written.values())):
        names = [name for name in written if written[name] == revision]
        found |= sightings(names, ((path, data) for age, path, data in versions if age <= revision.age))
    return found


def _rank(path: str, words: set[str]) -> int:
    folder, _, name = path.rpartition("/")
    is_test = "test" in path.lower()
    in_name, in_folder = (
        len(words.intersection(shapes.words_of(each))) for each in (name.partition(".")[0], folder)
    )
    return 2 * is_test - 3 * min(in_name, 3) - min(in_folder, 2)


def _read(inspection: Inspection, changes: list[tuple[int, Change]]) -> Iterator[tuple[int, str, bytes]]:
    room = _MOST_BYTES
    for age, change in changes:
        data = inspection.tree.history.read(change.old)
        if len(data) < MIB and b"\0" not in data[:512]:
            room -= len(data)
            yield age, change.path, data
        if room < 0:
            return
