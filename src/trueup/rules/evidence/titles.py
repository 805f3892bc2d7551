"""How text calls a dependency. Many are called by an English word, so it must be set as a name."""

import re

from trueup.claims import stance
from trueup.claims.document import Document
from trueup.ecosystems.stack import BY_NAME
from trueup.model.claims import Claim

#: What a package's name adds to the name of the thing itself.
_AFFIXES = frozenset(
    {"js", "ts", "rs", "py", "php", "go", "node", "python", "client", "core", "dom", "cli", "sdk"}
)
#: A capital after one of these is not the start of a sentence.
_WITHIN_A_SENTENCE = r"(?:(?:\b[a-z]+|\b(?:Reu|U)se|[+,/])\s+|[^\x00-\x7f\W]\s*)\**$"
#: "Server: Hono", "| Hono |" and "- Hono for the API".
_STARTS_A_VALUE = r"(?:[:|(]|^[ ]*)[* ]*$"
_ENDS_A_VALUE = r"(?m)\**(?: *(?:[|(),+/]|\r?$)| v?\d| (?:for|with|ORM|[-\u2013\u2014]) )"
_OF_DEPENDENCIES = r"(?i)dependenc|librar|stack"


def of(dependency: str) -> list[str]:
    """In lower case: `acme/searchdb-php` is SearchDB."""
    last = dependency.rpartition("/")[2]
    core = [part for part in re.split(r"[-_.]", last) if part not in _AFFIXES]
    core = core or re.split(r"[-_.]", dependency.lstrip("@").partition("/")[0])
    titles = {last, " ".join(core), "".join(core), f"{last}.js"}
    titles |= {dependency[1:].partition("/")[0].removesuffix("-ui")} if dependency[0] == "@" else set()
    return sorted(title for title in titles if len(title) > 2 and title not in _AFFIXES)


def mentions(document: Document, starts: list[int], title: str, dependency: str) -> list[Claim]:
    """The places among `starts` that say that it is in use. A spelling that is a name once is one always."""
    known = BY_NAME.get(title)
    if known and not known.is_dependency(dependency):
        return []
    spans = [(start, start + len(title)) for start in starts]
    readable = [span for span in spans if document.prose[span[0]] not in " _" or _is_code(document, *span)]
    claims = [document.claim("technology", *span) for span in readable]
    named = [each for each in claims if _is_a_name(document, each, dependency)]
    spellings = {each.text for each in named if not each.text.islower()}
    return [each for each in claims if (each in named or each.text in spellings) and _is_asserted(each)]


def _is_code(document: Document, start: int, end: int) -> bool:
    return document.prose.endswith("`", 0, start) and document.prose.startswith("`", end)


def _is_a_name(document: Document, claim: Claim, dependency: str) -> bool:
    text, before, after = claim.text, claim.context.before[-30:], claim.context.after
    known = BY_NAME.get(text.lower())
    if known and (text == known.name or not known.name.istitle()):
        return True
    if any(map(str.isupper, text[1:])) and not text.isupper() and " " not in text:
        return True
    if text.lower() == dependency and ("-" in text or "." in text):
        return True
    in_code = _is_code(document, claim.place.start or 0, claim.place.end or 0)
    is_used = re.search(r"\b(?:with|uses?|using|via|by) \W*$", before)
    is_listed = claim.heads_an_item and re.search(_OF_DEPENDENCIES, " ".join(claim.context.headings[:1]))
    if (in_code and (is_used or is_listed)) or (is_used and not after[:2].strip(". ,")):
        return True
    is_a_value = re.search(_STARTS_A_VALUE, before) and re.match(_ENDS_A_VALUE, after)
    is_a_title = text.lower() == dependency.replace("-", " ") and claim.context.headings[:1] != (text,)
    return text.istitle() and bool(re.search(_WITHIN_A_SENTENCE, before) or (is_a_value and is_a_title))


def _is_asserted(claim: Claim) -> bool:
    # One tool's plug-in is often named after another tool.
    is_plug_in = "plugin" in claim.context.after[:40].partition(".")[0].lower()
    is_a_verb = not claim.context.before.strip() and re.match(" (?:your|the|an?|to|it) ", claim.context.after)
    return not is_plug_in and not is_a_verb and stance.stances(claim.context) <= {"to create"}
