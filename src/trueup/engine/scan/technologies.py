"""The frameworks and tools that a project's manifests and configuration files show."""

from collections import Counter

from trueup.ecosystems.stack import TECHNOLOGIES, Kind
from trueup.engine.scan.site import Site
from trueup.syntax import paths


def technologies(site: Site) -> dict[Kind, tuple[str, ...]]:
    """By kind. Those of the top folder come first, then those that the most folders use."""
    packages = site.central_packages or site.packages
    folders = {site.scope, *(package.folder for package in packages)}
    dependencies: dict[str, set[str]] = {}
    for package in packages:
        for name in package.dependencies:
            dependencies.setdefault(name, set()).add(package.folder)
    files: dict[str, set[str]] = {}
    for folder in folders:
        for name in site.tree.children(folder):
            if paths.join(folder, name) in site.tree.file_set:
                files.setdefault(name, set()).add(folder)

    weights: Counter[str] = Counter()
    for technology in TECHNOLOGIES:
        traces = [dependencies[name] for name in filter(technology.is_dependency, dependencies)]
        traces += [files[name] for name in filter(technology.is_file, files)]
        users = set().union(*traces)
        weights[technology.name] = len(users) + len(folders) * (site.scope in users)
    used = sorted((each for each in TECHNOLOGIES if weights[each.name]), key=lambda each: -weights[each.name])
    kinds: tuple[Kind, ...] = ("framework", "tool")
    return {kind: tuple(each.name for each in used if each.kind == kind) for kind in kinds}
