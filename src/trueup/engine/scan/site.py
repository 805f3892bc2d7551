"""`Site`: the scanned folder, with what is not the project's own left out."""

from collections import defaultdict
from functools import cached_property

from trueup.ecosystems.project import Project
from trueup.engine.scan.languages import Census, language_of
from trueup.model.packages import Package
from trueup.syntax import paths

FOLDER_ROLES = {
    name: role
    for role, names in {
        "tests": "test tests __tests__ spec specs e2e testing integration-tests integration_tests",
        "docs": "doc docs documentation guides",
        "examples": "example examples sample samples demo demos playground playgrounds",
        "scripts": "script scripts hack tools tooling",
    }.items()
    for name in names.split()
}
_ALSO_ASIDE = frozenset({"bench", "benches", "benchmark", "benchmarks", "fuzz", "external", "subprojects"})


class Site:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.tree = project.tree
        self.scope = project.scope
        self._censuses: dict[str, Census] = {}

    def shown(self, path: str) -> str:
        """A tree path as the scan reports it."""
        return paths.relative(path, self.scope)

    def is_aside(self, folder: str) -> bool:
        """Tests, examples, docs and tooling are the project's own, and do not say what it is made of."""
        names = folder[len(self.scope) :].lower().split("/")
        return any(name in FOLDER_ROLES or name in _ALSO_ASIDE or name.startswith(".") for name in names)

    def own_files(self, folder: str) -> list[str]:
        return [file for file in self.tree.under(folder) if not self.project.foreign_kind(file)]

    @cached_property
    def files(self) -> list[str]:
        return self.own_files(self.scope)

    @cached_property
    def sources(self) -> list[str]:
        return list(filter(language_of, self.files))

    def census(self, folder: str) -> Census:
        if folder not in self._censuses:
            self._censuses[folder] = Census(self.sources if folder == self.scope else self.own_files(folder))
        return self._censuses[folder]

    @cached_property
    def manifests(self) -> list[str]:
        """Nearest the top first."""
        return [file for file in self.project.manifests() if paths.is_within(paths.parent(file), self.scope)]

    @cached_property
    def packages(self) -> list[Package]:
        return list(self.project.packages(self.manifests))

    @cached_property
    def _packages_by_folder(self) -> dict[str, list[Package]]:
        found = defaultdict(list)
        for package in self.packages:
            found[package.folder].append(package)
        return found

    def packages_in(self, folder: str) -> list[Package]:
        """Those that build the most of the folder's source first."""
        found = self._packages_by_folder.get(folder, [])
        if len(found) < 2:
            return found
        return sorted(found, key=lambda package: -self.census(folder).share_of(package.ecosystem))
