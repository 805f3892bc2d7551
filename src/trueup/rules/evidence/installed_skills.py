"""Skills that were copied from another repository. An edit to one is lost at its next update."""

from trueup.model.errors import BadContent, Unreadable
from trueup.rules.inspection import Inspection
from trueup.syntax.data import lookup, parse_json

_LOCK = "skills-lock.json"


def sign(inspection: Inspection, file: str) -> str | None:
    """What shows that `file` is part of one."""
    owner, found, inside = file.partition("/skills/")
    if not found or not owner.startswith("."):
        return None
    name = inside.partition("/")[0]
    if name in inspection.shared(_locked):
        return f"{_LOCK} lists it"
    beside = inspection.tree.children(f"{owner}/skills/{name}")
    return "it came with a licence of its own" if any(each.startswith("LICEN") for each in beside) else None


def _locked(inspection: Inspection) -> set[str]:
    """Those that `npx skills add` installed."""
    try:
        skills = lookup(parse_json(inspection.text(_LOCK)), "skills")
    except (BadContent, Unreadable):
        return set()
    entries = skills.items() if isinstance(skills, dict) else ()
    return {name for name, entry in entries if lookup(entry, "sourceType") not in (None, "local")}
