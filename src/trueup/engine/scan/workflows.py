"""What CI runs. It only ranks a project's tasks: its own lines are full of matrix variables."""

import re
from contextlib import suppress
from functools import cached_property

from trueup.model.errors import Unreadable
from trueup.model.limits import KIB
from trueup.model.packages import Task
from trueup.repo.tree import Tree

_FOLDERS = (".github/workflows", ".forgejo/workflows", ".gitea/workflows", ".circleci", ".buildkite")
_FILES = (".gitlab-ci.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", ".travis.yml", "Jenkinsfile")
_MOST_FILES = 200
_MOST_BYTES = 256 * KIB


def workflow_files(tree: Tree) -> list[str]:
    nested = (file for folder in _FOLDERS for file in tree.under(folder) if file.endswith((".yml", ".yaml")))
    return [*filter(tree.is_file, _FILES), *nested][:_MOST_FILES]


class Workflows:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def runs(self, task: Task) -> bool:
        return (task.command.partition(" ")[0], task.name) in self._calls

    @cached_property
    def _calls(self) -> set[tuple[str, str]]:
        """Each word of a line, paired with each of the few that follow it: a runner, and perhaps a task."""
        pairs: set[tuple[str, str]] = set()
        for file in workflow_files(self._tree):
            with suppress(Unreadable):
                text = self._tree.read(file, _MOST_BYTES, cut=True).decode("utf-8", "replace")
                for line in text.splitlines():
                    words = re.findall(r"[\w:./-]+", line.partition("#")[0])
                    pairs.update(
                        (word, later) for i, word in enumerate(words) for later in words[i + 1 : i + 5]
                    )
        return pairs
