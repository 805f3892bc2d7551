"""Swift packages: the facts that Package.swift states in literal terms. No command is judged."""

import re
from collections.abc import Iterable, Mapping

from trueup.ecosystems.project import Project
from trueup.model.commands import Call, Finding
from trueup.model.packages import Package, Pin
from trueup.syntax import paths
from trueup.syntax.data import blank_json_comments

_DEPENDENCY = (
    r'\.package\(\s*+(?:name:\s*+"[^"\n]*+",\s*+)?url:\s*+"([^"\n]++)"(?:,\s*+(from|exact):\s*+"([^"\n]++)")?'
)


def read(project: Project, manifest: str) -> Package:
    # Swift writes its comments and plain strings as JSONC does.
    code = project.parsed(manifest, blank_json_comments)
    name = re.search(r'\bPackage\(\s*+name:\s*+"([^"\n]++)"', code)
    tools = re.search(r"(?im)^//[ \t]*+swift-tools-version:[ \t]*+(\d[\d.]*+)", project.text(manifest))
    dependencies = {
        paths.name(address).removesuffix(".git"): f"^{version}" if kind == "from" else version
        for address, kind, version in re.findall(_DEPENDENCY, code)
    }
    pins = (Pin("swift", f">={tools[1]}", manifest),) if tools else ()
    return Package("swift", manifest, name[1] if name else "", dependencies=dependencies, pins=pins)


def judge(project: Project, call: Call) -> Iterable[Finding]:
    return ()


def usual_commands(project: Project, package: Package) -> Mapping[str, str]:
    commands = {"build": "swift build"}
    if ".testTarget" in project.text(package.manifest):
        commands |= {"test": "swift test", "test-one": "swift test --filter <test>"}
    return commands
