"""`trueup.doctor`."""

import os

from trueup.config.settings import Settings
from trueup.engine.doctor import examine
from trueup.model.limits import MAX_ENTRIES
from trueup.model.report import Report
from trueup.repo.worktree import WorkTree


def doctor(
    path: str | os.PathLike[str] = ".", *, since: str | None = None, max_entries: int = MAX_ENTRIES
) -> Report:
    """Test the instruction files under `path` against their repository. Nothing is written."""
    with WorkTree(path, max_entries) as tree:
        return examine(tree, Settings(max_entries=max_entries), since=since)
