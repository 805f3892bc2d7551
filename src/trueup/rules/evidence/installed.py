"""Skills and rule files that were copied from elsewhere. An edit to one is lost at its next update."""

from contextlib import suppress

from trueup.agents.files import AGENT_FOLDERS
from trueup.model.errors import BadContent, Unreadable
from trueup.rules.inspection import Inspection
from trueup.syntax.data import lookup, parse_json

_LOCK = "skills-lock.json"


def sign(inspection: Inspection, file: str) -> str | None:
    """What shows that `file` is part of one."""
    if not file.startswith("."):
        return None
    records = inspection.shared(_records).items()
    if record := next((name for name, text in records if f'/{file}"' in text or f'"{file}"' in text), None):
        return f"{record} lists it"
    owner, found, inside = file.partition("/skills/")
    if not found:
        return None
    name = inside.partition("/")[0]
    if name in inspection.shared(_locked):
        return f"{_LOCK} lists it"
    return "it came with a licence of its own" if has_licence(inspection, f"{owner}/skills/{name}") else None


def has_licence(inspection: Inspection, folder: str) -> bool:
    return any(name.startswith("LICEN") for name in inspection.tree.children(folder))


def _locked(inspection: Inspection) -> set[str]:
    """Those that `npx skills add` installed."""
    try:
        skills = lookup(parse_json(inspection.text(_LOCK)), "skills")
    except (BadContent, Unreadable):
        return set()
    entries = skills.items() if isinstance(skills, dict) else ()
    return {name for name, entry in entries if lookup(entry, "sourceType") not in (None, "local")}


def _records(inspection: Inspection) -> dict[str, str]:
    """What installers have left in agents' folders, to say which files are theirs."""
    found = {}
    for folder in sorted(AGENT_FOLDERS):
        for name in inspection.tree.children(folder):
            if "install" in name and name.endswith(".json"):
                with suppress(Unreadable):
                    found[f"{folder}/{name}"] = inspection.text(f"{folder}/{name}").replace("\\\\", "/")
    return found
