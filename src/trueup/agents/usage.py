"""Which agents a repository shows signs of using."""

from collections.abc import Iterable

from trueup.agents import AGENTS
from trueup.repo.tree import Tree
from trueup.syntax import paths


def agents_in_use(tree: Tree, scope: str, instruction_names: Iterable[str]) -> list[str]:
    """Signs count in `scope` and above it, and below it where they are or hold instruction files."""
    # At the root a sign counts in any letter case. Elsewhere `claude.md` is a page of documentation.
    at_root = {name.lower() for name in tree.children("")}
    below = "".join(f"/{name}/\n" for name in instruction_names)

    def is_there(sign: str) -> bool:
        above = (paths.join(folder, sign) for folder in paths.upward(scope))
        return sign.lower() in at_root or f"/{sign}/" in below or any(map(tree.exists, above))

    return [name for name, agent in AGENTS.items() if any(map(is_there, agent.signs))]
