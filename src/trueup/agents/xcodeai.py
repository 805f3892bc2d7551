"""xcodeai 2.1.0, from a reading of its source: one file of the start folder, never cut."""

from trueup.agents.loader import Loader, gather
from trueup.agents.prompt import Prompt

XCODEAI = Loader(names=(".xcodeai/AGENTS.md", "AGENTS.md", ".agents.md", "agents.md"), folders="start")


def load(prompt: Prompt) -> None:
    gather(prompt, XCODEAI, decodes=False)
