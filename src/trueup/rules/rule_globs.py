"""Whether a rule file's glob can ever match, without a pass over the whole tree for each."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

from trueup.rules.inspection import Inspection, matches_file_or_folder
from trueup.syntax import globs, paths


class GlobSearch:
    def __init__(self, inspection: Inspection) -> None:
        self._tree = inspection.tree
        self._generated = inspection.settings.generated
        self._finds = cache(self._find)

    def may_match(self, pattern: str, folder: str) -> bool:
        """Agents anchor a glob in different ways, so it is given the benefit of each."""
        choices = globs.expand_braces(pattern)
        if choices is None or re.search(r"[(\\]", pattern):
            return True
        for choice in (paths.join("", choice.lstrip("/")) for choice in choices):
            anywhere = choice if "/" in choice else f"**/{choice}"
            if paths.escapes(choice) or any(self._finds(paths.join(base, anywhere)) for base in (folder, "")):
                return True
        return False

    def _find(self, pattern: str) -> bool:
        matches = globs.matcher(pattern)
        return any(map(matches, self._candidates(pattern))) or self._is_unseen(pattern)

    def _is_unseen(self, pattern: str) -> bool:
        """Ignored files and submodules are not listed, and an agent still works on them."""
        example = re.sub(r"[*?]+", "x", pattern.replace("**/", ""))
        is_generated = any(matches_file_or_folder(generated, example) for generated in self._generated)
        return is_generated or self._tree.is_opaque(example) or self._tree.ignores(example)

    def _candidates(self, pattern: str) -> Iterable[str]:
        tree, parts = self._tree, pattern.split("/")
        if not globs.is_glob(parts[-1]):
            return [*tree.named(parts[-1]), *tree.folders_named(parts[-1]), *filter(tree.exists, [pattern])]
        ending = re.split(r"[*?\]]", parts[-1])[-1]
        if literal := [part for part in parts[:-1] if not globs.is_glob(part)]:
            start = globs.literal_folder(pattern)
            folders = (
                [start] if start.count("/") + bool(start) == len(literal) else tree.folders_named(literal[-1])
            )
            files: Iterable[str] = (file for folder in folders for file in tree.under(folder))
        else:
            files = self._by_extension.get(ending.rpartition(".")[2], ()) if "." in ending else tree.files
        return (file for file in files if file.endswith(ending))

    @cached_property
    def _by_extension(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for file in self._tree.files:
            index.setdefault(file[file.rfind(".") + 1 :], []).append(file)
        return index
