"""Skills that `npx skills add` copied from another repository. An edit to one is lost at its next update."""

from trueup.model.errors import BadContent, Unreadable
from trueup.rules.inspection import Inspection
from trueup.syntax.data import lookup, parse_json

LOCK = "skills-lock.json"


def holds(inspection: Inspection, file: str) -> bool:
    owner, found, inside = file.partition("/skills/")
    is_an_agents = bool(found) and owner.startswith(".")
    return is_an_agents and inside.partition("/")[0] in inspection.shared(_names)


def _names(inspection: Inspection) -> set[str]:
    try:
        skills = lookup(parse_json(inspection.text(LOCK)), "skills")
    except (BadContent, Unreadable):
        return set()
    entries = skills.items() if isinstance(skills, dict) else ()
    return {name for name, entry in entries if lookup(entry, "sourceType") not in (None, "local")}
