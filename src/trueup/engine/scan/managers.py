"""The package manager of each ecosystem in a folder."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol, cast

from trueup import ecosystems
from trueup.ecosystems.project import Project, ecosystem_of_manifest
from trueup.engine.scan.site import Site
from trueup.model.errors import Unreadable
from trueup.model.packages import PackageManager
from trueup.model.scan import Manager
from trueup.syntax import paths

#: These have rival managers, so their modules weigh the evidence.
_CONTESTED = ("node", "python")
#: In these the manifest settles it.
_ONLY_ONE = {
    "deno": "deno",
    "cargo": "cargo",
    "go": "go",
    "gradle": "gradle",
    "maven": "maven",
    "dotnet": "dotnet",
    "composer": "composer",
    "ruby": "bundler",
    "swift": "swift",
    "mix": "mix",
    "dart": "pub",
}


class _Contested(Protocol):
    def manager(self, project: Project, folder: str) -> PackageManager | None: ...


def managers_in(site: Site, folder: str) -> Iterator[Manager]:
    manifests: dict[str, list[str]] = {package.ecosystem: [] for package in site.packages_in(folder)}
    for manifest in site.project.manifests_in(folder):
        if paths.name(manifest) != "Rakefile":
            manifests.get(ecosystem_of_manifest(manifest) or "", []).append(manifest)
    for ecosystem, files in manifests.items():
        if ecosystem in _ONLY_ONE and files:
            yield Manager(
                ecosystem, site.shown(folder), _ONLY_ONE[ecosystem], tuple(map(site.shown, files)), ""
            )
        elif ecosystem in _CONTESTED:
            with suppress(Unreadable):
                if found := cast("_Contested", ecosystems.load(ecosystem)).manager(site.project, folder):
                    evidence = (
                        site.shown(each) if site.tree.is_file(each) else each for each in found.evidence
                    )
                    yield Manager(ecosystem, site.shown(folder), found.name, tuple(evidence), found.conflict)
