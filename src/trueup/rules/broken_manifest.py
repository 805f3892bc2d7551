"""A manifest cannot be parsed, or has the wrong shape.

Its own tool would reject it too. No command is convicted on its account. The manifests beside and above each
instruction file are read, and any other that a claim needs.

Example:

    {"scripts": {"test": "vitest",
"""

from collections.abc import Iterator

from trueup.agents.files import home_folder
from trueup.model.errors import OverLimit, Unreadable
from trueup.model.verdicts import Broken, Place
from trueup.rules.inspection import Inspection
from trueup.syntax import paths


def check(inspection: Inspection) -> Iterator[Broken]:
    for error in inspection.shared(failed_manifests):
        if not isinstance(error, OverLimit):
            yield Broken(Place(error.path), f"{error.path} cannot be used: {error.cause}")


def failed_manifests(inspection: Inspection) -> list[Unreadable]:
    project = inspection.project
    homes = {inspection.scope, *map(home_folder, inspection.instruction_files)}
    for folder in sorted({above for home in homes for above in paths.upward(home)}):
        for manifest in project.manifests_in(folder):
            project.package(manifest)
    return [error for path, error in sorted(project.broken.items()) if not inspection.reason_to_skip(path)]
