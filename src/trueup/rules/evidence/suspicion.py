"""What the tree alone says about a path that is not in it."""

import re
from collections import defaultdict
from typing import NamedTuple

from trueup.agents.files import AGENT_FOLDERS
from trueup.claims import shapes, stance
from trueup.rules.evidence.locator import Locator
from trueup.rules.evidence.references import Reference
from trueup.rules.inspection import Inspection, matches_file_or_folder
from trueup.syntax import globs, paths

#: What tools make, whether or not the project has thought to ignore it.
_BUILD_FOLDERS = frozenset({
    ".git", ".venv", "venv", "node_modules", "vendor", "dist", "build", "_build", "builddir", "out", "output",
    "target", "obj", "coverage", "htmlcov", "tmp", "temp", ".tmp", "logs", ".cache", "__pycache__",
})  # fmt: skip
#: Folders that name a project's own code, and nothing else that has a slash in it.
_CODE_FOLDERS = frozenset({"src", "packages", "crates", "apps", "cmd", "internal", "pkg"})
_SAMPLE_WORDS = frozenset({"example", "sample", "template", "tmpl", "dist", "default", "in"})
_INSTRUCTION_NAMES = re.compile(
    r"(?:^|/)(?:AGENTS?|CLAUDE|GEMINI|QWEN|SKILL)(?:\.\w+)?\.md$|(?:^|/)\.\w+/(?:settings|mcp|config)\.\w+$|\.local\b(?!\.ya?ml)"
)
_ALL_LISTS = -(1 << 62)
_MOST_REPEATS = 10


class Suspicion(NamedTuple):
    evidence: tuple[str, ...]
    #: The path that it probably means.
    meant: str | None = None
    #: A near miss stands even where the code mentions the written path too.
    is_near_miss: bool = False


class Siblings:
    """How the claims that stand alike with a claim have fared."""

    def __init__(self) -> None:
        self._found: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
        self._missing: defaultdict[tuple[str, int], int] = defaultdict(int)
        self._repeats: defaultdict[tuple[str, str], list[Reference]] = defaultdict(list)

    def note(self, reference: Reference, found: str | None) -> None:
        if found is None:
            self._repeats[reference.guide.file, reference.path].append(reference)
        for series in (*reference.claim.context.series, *([_ALL_LISTS] if _heads_an_item(reference) else [])):
            if found is not None:
                self._found[reference.guide.file, series].append(found)
            elif reference.manner != "word":
                self._missing[reference.guide.file, series] += 1

    def resolving(self, reference: Reference) -> list[str]:
        """What they found, if they outnumber those that found nothing."""
        keys = [(reference.guide.file, series) for series in reference.claim.context.series]
        # A list of folders that has one left is borne out by the file's other such lists.
        if _heads_an_item(reference) and self._found[keys[-1]]:
            keys.append((reference.guide.file, _ALL_LISTS))
        return max(
            (self._found[key] for key in keys if len(self._found[key]) >= self._missing[key]),
            key=len,
            default=[],
        )

    def is_said_to_be_absent(self, reference: Reference) -> bool:
        """What a file says once of a path, that it is made or optional, it need not say again."""
        repeats = self._repeats[reference.guide.file, reference.path][:_MOST_REPEATS]
        others = (each for each in repeats if each is not reference and each.manner == "text")
        return any(stance.is_yet_to_come(each.claim.context) for each in others)

    def beside(self, reference: Reference) -> list[str]:
        """What the others of its own block found."""
        return [
            found
            for series in reference.claim.context.series[:1]
            for found in self._found[reference.guide.file, series]
        ]


def _heads_an_item(reference: Reference) -> bool:
    claim = reference.claim
    return claim.text.endswith("/") and reference.is_bare and len(claim.context.series) > 1


def made_elsewhere(inspection: Inspection, reference: Reference) -> str | None:
    """Why the path could be absent from any clone, and the line still true."""
    tree, targets = inspection.tree, reference.targets
    inside = [target for target in targets if not paths.escapes(target)]
    if any(map(tree.is_opaque, inside)) or not inside:
        return "it is outside this repository"
    if any(
        matches_file_or_folder(pattern, target)
        for pattern in inspection.settings.generated
        for target in inside
    ):
        return "the configuration lists it as generated"
    if any(tree.ignores(instance_of(target)) for target in inside):
        return "git ignores it"
    return None


def instance_of(pattern: str) -> str:
    """A path that a glob would match."""
    return re.sub(r"\*+", "x", pattern)


def excuse(inspection: Inspection, reference: Reference, siblings: Siblings) -> str | None:
    """Why its absence from the tree proves nothing."""
    claim, path = reference.claim, reference.path
    stances = stance.stances(claim.context)
    if reference.manner == "link":
        is_shown = re.search(r"(?i)(?:example\W*:|e\.g\.,?)\W*$", claim.context.before)
        stances &= {"example"} if is_shown else set()
    elif reference.manner == "argument":
        stances -= {"to create"}
    elif stances == {"example"} and any(
        paths.parent(found) in map(paths.parent, reference.targets)
        for found in siblings.beside(reference)
        if "/" in found
    ):
        stances = frozenset()
    made = reference.guide.document.made
    reasons = (
        (bool(stances), stance.described(stances)),
        (shapes.is_stand_in(path) or "<" in path, "it is a placeholder"),
        (_is_built(inspection, reference), "a build makes it"),
        (any(each in made for each in paths.upward(path) if each), "a command makes it"),
        (
            reference.manner != "link" and claim.text[0] in "/@",
            "it may be a route, a package or a system path",
        ),
        (
            reference.manner != "link" and bool(_INSTRUCTION_NAMES.search(path)),
            "agents look for it, there or not",
        ),
        ("/@" in path and not inspection.tree.folders_named(_scope(path)), "it may be a package's name"),
        (
            reference.manner == "text" and siblings.is_said_to_be_absent(reference),
            "another line says that it may not be there",
        ),
        (
            _is_of_a_copied_project(inspection, reference),
            "it may be left out of this copy of another project",
        ),
        (
            "*" in path and path.partition("/")[0] in AGENT_FOLDERS - {".github"},
            "agents look for it, there or not",
        ),
        (_matches_the_other_spelling(inspection, reference), "it matches with the other ending of YAML"),
        (_is_go_name(inspection, reference), "it may be a name in a Go package"),
        (_has_sample(inspection, reference), "it is made from a sample beside it"),
    )
    return next((reason for applies, reason in reasons if applies), None)


def _is_built(inspection: Inspection, reference: Reference) -> bool:
    parts = reference.path.split("/")
    folders = ("/".join(parts[: index + 1]) for index, part in enumerate(parts) if part in _BUILD_FOLDERS)
    return any(
        not any(inspection.tree.is_dir(paths.join(base, each)) for base in reference.bases)
        for each in folders
    )


def _scope(path: str) -> str:
    return next(part for part in path.split("/") if part.startswith("@"))


def _is_of_a_copied_project(inspection: Inspection, reference: Reference) -> bool:
    """A folder with a licence of its own may be a whole repository, less its `.github`."""
    home = reference.guide.home
    is_hidden = re.match(r"\.\w", reference.path)
    return bool(home and is_hidden) and any(
        name.startswith("LICEN") for name in inspection.tree.children(home)
    )


def _matches_the_other_spelling(inspection: Inspection, reference: Reference) -> bool:
    """`*.yml` is how people say "the YAML files"."""
    stem, _, ending = reference.path.rpartition("*.")
    other = {"yml": "yaml", "yaml": "yml"}.get(ending)
    return bool(other and reference.manner == "text" and inspection.shared(Locator).tails(f"{stem}*.{other}"))


def _is_go_name(inspection: Inspection, reference: Reference) -> bool:
    """`internal/store/Cache` for the type `Cache` of that package."""
    if reference.manner != "text" or not re.search(r"/[A-Z]\w+$", reference.claim.text):
        return False
    beside = (each for target in reference.targets for each in inspection.tree.children(paths.parent(target)))
    return any(each.endswith(".go") for each in beside)


def _has_sample(inspection: Inspection, reference: Reference) -> bool:
    """`config.toml` beside `config.example.toml`."""
    name = paths.name(reference.path)
    wanted, start = set(shapes.words_of(name)), name.lstrip(".").partition(".")[0]
    beside = (each for target in reference.targets for each in inspection.tree.children(paths.parent(target)))
    return any(
        wanted < set(shapes.words_of(each)) <= wanted | _SAMPLE_WORDS for each in beside if start in each
    )


def suspect(inspection: Inspection, reference: Reference, siblings: Siblings) -> Suspicion | None:
    """The strongest sign that the path is meant to be in this tree."""
    signs = (
        _other_extension,
        _in_real_folder,
        _spelled_out,
        _among_real_siblings,
        _under_lost_source_folder,
        _page_to_read,
        _nearly_a_folder,
        _script_to_run,
    )
    if reference.guide.is_task:
        return _spelled_out(inspection, reference, siblings) or _bundled(inspection, reference, siblings)
    return next(filter(None, (sign(inspection, reference, siblings) for sign in signs)), None)


def _is_plainly_a_path(reference: Reference) -> bool:
    """`docs/install-guide` may be a branch, and `react/jsx-key` a lint rule."""
    text = reference.claim.text.replace("\\", "/")
    is_in_code = "/" in text and text.partition("/")[0] in _CODE_FOLDERS and "." not in text
    is_drawn = reference.claim.form == "drawing" and not reference.is_bare
    has_ending = shapes.has_file_extension(text) or text.endswith(("/", "/*", "/**"))
    return (
        reference.manner in ("link", "argument")
        or has_ending
        or is_in_code
        or (is_drawn and bool(re.fullmatch(r"\w[\w.-]*", text)))
    )


def _other_extension(inspection: Inspection, reference: Reference, _: Siblings) -> Suspicion | None:
    stem, _dot, extension = paths.name(reference.path).rpartition(".")
    families = (
        {"yml", "yaml"},
        {"js", "jsx", "mjs", "cjs", "ts", "tsx", "mts"},
        {"json", "jsonc"},
        {"md", "mdx", "rst"},
    )
    family = next((each for each in families if extension in each), set()) if stem else set()
    for target in reference.targets:
        for other in sorted(family):
            if inspection.tree.is_file(twin := paths.join(paths.parent(target), f"{stem}.{other}")):
                return Suspicion((f"there is {twin}",), twin, is_near_miss=not reference.is_bare)
    return None


def _in_real_folder(inspection: Inspection, reference: Reference, siblings: Siblings) -> Suspicion | None:
    """Its first folder is here, so it speaks of this tree."""
    tree, first = inspection.tree, re.sub(r"(?<!\.\.)/.*", "", reference.path)
    if first == reference.path or not _is_plainly_a_path(reference):
        return None
    has_siblings = bool(siblings.resolving(reference))
    anchored = [
        paths.join(base, reference.path) for base in reference.bases if tree.is_dir(paths.join(base, first))
    ]
    if not anchored or (reference.claim.form == "drawing" and not has_siblings):
        return None
    lacking = {
        target: paths.relative(target, _deepest_folder(inspection, target)).split("/") for target in anchored
    }
    target = min(anchored, key=lambda each: len(lacking[each]))
    # `docs/`, `src/` and `pkg/` are in other projects too. When whole folders are lacking, more must agree.
    is_familiar = any(tree.named(part) or tree.folders_named(part) for part in lacking[target][-1:])
    is_run = reference.manner == "argument"
    if len(lacking[target]) > 1 and (
        first[0] == "." or not (is_familiar or has_siblings or is_run or "*" in target)
    ):
        return None
    return _nearest(inspection, reference, target)


def _spelled_out(inspection: Inspection, reference: Reference, _: Siblings) -> Suspicion | None:
    """A link, or a file that a command is told to use, has no other reading."""
    is_file_argument = (
        reference.manner == "argument"
        and not reference.guide.is_task
        and shapes.has_file_extension(reference.path)
    )
    if reference.manner == "link" or (
        is_file_argument and (reference.is_bare or reference.claim.text.startswith("./"))
    ):
        return _nearest(inspection, reference, reference.targets[0])
    return None


def _bundled(inspection: Inspection, reference: Reference, _: Siblings) -> Suspicion | None:
    """A file of a skill's own `scripts/` or `references/`."""
    own, first = reference.guide.folders[0], reference.path.partition("/")[0]
    if not reference.is_bare and shapes.has_file_extension(reference.path) and not first.startswith("."):
        has_folder = inspection.tree.is_dir(paths.join(own, first))
        if (
            reference.guide.file.endswith("SKILL.md")
            and (has_folder or first == "references")
            and reference.claim.form != "drawing"
        ):
            return _nearest(inspection, reference, paths.join(own, reference.path))
    return None


def _among_real_siblings(
    inspection: Inspection, reference: Reference, siblings: Siblings
) -> Suspicion | None:
    """The rest of its list is in one folder, and is of its kind."""
    if not reference.is_bare or not _is_plainly_a_path(reference) or globs.is_glob(reference.path):
        return None
    if reference.path[0] == "." and shapes.has_file_extension(reference.path):
        return None  # "`a.ts` or `.ios.ts`" gives only the ending of the second.
    extension = paths.extension(reference.path)
    alike = [found for found in siblings.resolving(reference) if paths.extension(found) == extension]
    folders = [paths.parent(found) for found in alike]
    folder = max(sorted(folders), key=folders.count, default="")
    named = inspection.shared(Locator).named_folders(reference.guide.home, reference.claim.context.folders)
    needed = 1 if folder in named[:1] else 2
    if folders.count(folder) < needed or folders.count(folder) * 2 < len(folders):
        return None
    near = _nearest(inspection, reference, paths.join(folder, reference.path))
    return near._replace(evidence=(f"the names listed with it are in {folder or 'the root'}", *near.evidence))


def _under_lost_source_folder(inspection: Inspection, reference: Reference, _: Siblings) -> Suspicion | None:
    """`src/tools/`, where there is no `src` but the project has a `tools`."""
    first, _slash, rest = reference.path.partition("/")
    if first not in _CODE_FOLDERS or not rest or not _is_plainly_a_path(reference) or globs.is_glob(rest):
        return None
    found = [
        each for each in inspection.shared(Locator).tails(rest) if not inspection.project.foreign_kind(each)
    ]
    return Suspicion((f"there is no {first} folder here; {rest} is at {_listed(found)}",)) if found else None


def _page_to_read(inspection: Inspection, reference: Reference, _: Siblings) -> Suspicion | None:
    """ "See `HOOKS.md`" sends the reader to a page of this project."""
    is_sent = re.search(
        r"(?i)\b(?:see|read|follow|refer to|(?:documented|described) in)[ `*]+$",
        reference.claim.context.before,
    )
    is_page = (
        reference.path.endswith(".md")
        and not reference.path.startswith(".")
        and not globs.is_glob(reference.path)
    )
    is_own = reference.is_bare or reference.path.startswith(("docs/", "doc/"))
    return _nearest(inspection, reference, reference.targets[0]) if is_sent and is_page and is_own else None


def _nearly_a_folder(inspection: Inspection, reference: Reference, _: Siblings) -> Suspicion | None:
    """With no ending it could be a branch or a route, but its folders are here, and nearly its last part."""
    name = paths.name(reference.path)
    if reference.path.count("/") < 2 or reference.claim.form != "code" or globs.is_glob(name):
        return None
    for parent in filter(inspection.tree.is_dir, map(paths.parent, reference.targets)):
        beside = (paths.join(parent, each) for each in inspection.tree.children(parent))
        folders = [paths.name(each) for each in beside if each in inspection.tree.folders]
        if near := inspection.hints.closest(name, folders, 0.85):
            return Suspicion((f"closest: {paths.join(parent, near)}",), paths.join(parent, near))
    return None


def _script_to_run(inspection: Inspection, reference: Reference, _: Siblings) -> Suspicion | None:
    """`./scripts/setup.sh` is this project's, even where there is no `scripts` at all."""
    is_run = reference.manner == "argument" or reference.claim.text.startswith("./")
    is_script = re.fullmatch(r"scripts?/[\w-]+\.(?:sh|py|[cm]?js|ts|rb|ps1)", reference.path)
    return _nearest(inspection, reference, reference.targets[0]) if is_run and is_script else None


def _deepest_folder(inspection: Inspection, target: str) -> str:
    return next(
        folder
        for folder in paths.upward(paths.parent(target))
        if not folder or inspection.tree.is_dir(folder)
    )


def _nearest(inspection: Inspection, reference: Reference, target: str) -> Suspicion:
    tree, name = inspection.tree, paths.name(target)
    namesakes = tree.named(name) or tree.folders_named(name)
    if 0 < len(namesakes) <= 3:
        return Suspicion((f"there is {_listed(namesakes)}",), namesakes[0] if len(namesakes) == 1 else None)
    folder = _deepest_folder(inspection, target)
    missing = paths.relative(target, folder).partition("/")[0]
    if near := inspection.hints.closest(missing, tree.children(folder), 0.7):
        meant = paths.join(folder, near)
        return Suspicion((f"closest: {meant}",), meant if missing == name else None)
    return Suspicion((f"{folder or 'the root'} has no {missing}",))


def _listed(found: list[str]) -> str:
    return ", ".join(found[:3]) + (", ..." if len(found) > 3 else "")
