"""Whether the words around a claim say that the thing is here now.

Read only for claims that fail, since a claim that holds needs no excuse.
"""

import re
from functools import lru_cache

from trueup.claims.cues import CUES, DENIAL, FOREIGN_WORDS, NEGATION, PRESUPPOSING, Cue
from trueup.model.claims import Context, Stance

UNREAD = "its sentence is not in English, and may say that it is absent"

_WORDS_AFTER = 9
_NEGATION_REACH = 14
_OPENING = 2000
#: Where the scripts begin whose cues are read.
_EAST_ASIAN = "\u2e80"
_SENTENCE_END = re.compile(r"[.!?](?<!e\.g.)(?<!i\.e.)(?<!etc.)(?<!\bvs.)(?<!\bex.)[*_)\"']*\s+(?![a-z])|。")
#: The other items of an enumeration do not put a cue further away.
_ENUMERATED = re.compile(r"(?:`_*`(?:\s*(?:,|/|\band\b|\bor\b))*\s*)+")
_TOKEN = re.compile(r"[a-z]+(?:['._-][a-z]+)*|[^\s*_a-z0-9]")
_CLAUSE_END = re.compile(
    r";| [-\u2013\u2014]+ |\u2014|\bbut\b|(?<!not )(?<!never )(?<!n't )\b(?:instead(?! of)|see)\b"
    r"|(?=\bprefer\b)"
    r"|, (?:and )?(?:use|run|edit)\b|\(use\b|\||\*\*:|:\*\*|: (?=\S+ \S+ )"
)


def stances(context: Context) -> frozenset[Stance]:
    """Empty for a plain statement of fact."""
    before, after = sentence(context)
    found = _said_before(before) | _said_after(after) | _said_by_headings(context.headings)
    if context.after.startswith("`?"):
        found |= {"optional"}
    if context.before.rstrip("`* ") == "[ ]":
        found |= {"planned"}
    return found.union(*map(_said_before, context.introduction))


def sentence(context: Context) -> tuple[str, str]:
    """The claim's sentence, before and after it."""
    return _SENTENCE_END.split(context.before)[-1], _SENTENCE_END.split(context.after, maxsplit=1)[0]


def is_plainly_absent(context: Context) -> bool:
    """The text itself says that it is not there: "there is no `x`", "create `x`", "`x` was removed"."""
    last = context.before[-30:].lower().rstrip(" `*")
    denials = (" no", " not", " never", " instead of", " rather than", " create", " creates", " was")
    if re.search(r"(?:instead of|rather than) \w+ing `$", context.before[-40:]):
        return True
    if re.match(r"\W*❌", context.before) or re.match(r"`? (?:\w+ )?matches nothing", context.after):
        return True
    return f" {last}".replace("(", " ").replace("*", " ").endswith(denials) or "gone" in stances(context)


def is_asked_after(context: Context) -> bool:
    """ "If `x` exists" and "`x` (if present)" hold either way."""
    is_asked = re.match(r"`?\W{0,3}(?:if (?:it exists|present|any)|如有|如已?存在)", context.after)
    is_condition = context.before.lower().endswith("if `") and context.after.startswith("` exists")
    return bool(is_asked or is_condition or context.before.endswith("存在 `"))


def is_unread(context: Context) -> bool:
    """It stands within a sentence of another language, which may say anything of it."""
    before, after = sentence(context)
    before, after = before.rpartition("|")[2], after.partition("|")[0]
    if not any(map(str.isalpha, before)):
        return False  # It heads an item.
    if context.is_foreign or before.rstrip("`* ").endswith((":", "\uff1a")):
        return context.is_foreign
    foreign = _foreign_words(f"{before} {after}")
    return len(foreign) > 1 and sum(map(len, foreign)) > 5


def is_foreign(prose: str) -> bool:
    """Judged from its opening."""
    opening = " ".join(prose[:_OPENING].split())
    if opening.isascii():
        return False
    english = len(re.findall(r"\b(?:the|and|of|is|are|with|for)\b", opening))
    return len(_foreign_words(opening)) > max(5, min(opening.count(" ") / 12, 2 * english))


def _foreign_words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", text.lower())
    return [word for word in words if word in FOREIGN_WORDS or "\x7f" < max(word) < _EAST_ASIAN]


def is_called_an_example(context: Context) -> bool:
    before = re.sub(r"\([^()]*\)", "", sentence(context)[0].lower())
    return bool(re.search(r"e\.g|example|such as|\blike `", before))


def is_a_destination(context: Context) -> bool:
    """ "Write the plan to `x`" makes it anew."""
    return bool(
        re.search(r"(?i)\b(?:write|save|append|log|drop)s? (?:\S+ ){1,4}(?:in)?to `$", context.before)
    )


def is_in_a_tale(context: Context) -> bool:
    """ "The retry was added to calm `x`" stays true when `x` goes."""
    before, after = sentence(context)
    is_told = re.search(r"\b(?:was|were) (?:added|introduced|caused|fixed|found)\b", before)
    return bool(is_told or re.match(r"`? once \w+ed\b", after))


def is_yet_to_come(context: Context) -> bool:
    """The text allows, in so many words, that it is not there yet."""
    found = stances(context)
    is_created = "to create" in found and "creat" in " ".join(sentence(context)).lower()
    return is_created or is_a_destination(context) or not found.isdisjoint({"optional", "planned"})


def described(found: frozenset[Stance]) -> str:
    return f"the text gives it as {', '.join(sorted(found))}"


@lru_cache(maxsize=16_384)
def _said_before(text: str) -> frozenset[Stance]:
    text = _ENUMERATED.sub("` ", text.lower()).rstrip("`* ")
    # In "When you create a view, register it in `x`", the first clause is done with.
    words = re.sub(r"^\W*(?:when|if|after|before) [^,]*, (?=\w+ )", "", text).split()
    if words[-1:] in (["to"], ["in"]):
        # In "Add new routes to `x`", the routes are new and `x` is not.
        words = [word for word in words if word != "new"]
    found = {stance for stance, cues in CUES.items() if _has(cues.before, " ".join(words[-cues.reach :]))}
    if "gone" in found and ";" in text and "gone" not in _said_before(text.rpartition(";")[2]):
        found = found - {"gone"} | {"history"}  # "`a` no longer exists; use `b`"
    clause = " ".join(_CLAUSE_END.split(text.rstrip(":* "))[-1].split()[-_NEGATION_REACH:])
    if _denies(clause):
        found.add("ruled out")
    return frozenset(found)


@lru_cache(maxsize=16_384)
def _said_after(text: str) -> frozenset[Stance]:
    words = _ENUMERATED.sub("` ", text.lower().lstrip("`*")).split()
    near = " ".join(words[:_WORDS_AFTER])
    found = {stance for stance, cues in CUES.items() if _has(cues.after, near)}
    if _has(DENIAL, re.split(r"[;(]|(?<=\w), (?!so |but )| and | which | that ", near, maxsplit=1)[0]):
        found.add("ruled out")
    return frozenset(found)


@lru_cache(maxsize=4096)
def _said_by_headings(headings: tuple[str, ...]) -> frozenset[Stance]:
    titles = [heading.lower() for heading in headings]
    found = {stance for stance, cues in CUES.items() if any(_has(cues.heading, title) for title in titles)}
    # "Lists vs tables" compares them, and rules out neither.
    if titles and _denies(re.sub(r"\b(?:vs|over)\b", "", titles[0])):
        found.add("ruled out")
    return frozenset(found)


def _denies(clause: str) -> bool:
    """A negation with no presupposing verb after it."""
    if not _has(NEGATION, clause):
        return False
    words = clause.split()
    tails = (" ".join(words[start:]) for start in reversed(range(len(words))))
    return not _has(PRESUPPOSING, next((tail for tail in tails if _has(NEGATION, tail)), clause))


def _has(cue: Cue, text: str) -> bool:
    if not cue.phrases.isdisjoint(_phrases(text)):
        return True
    return any(key in text and re.search(pattern, text) for key, pattern in cue.patterns)


@lru_cache(maxsize=256)
def _phrases(text: str) -> frozenset[str]:
    """Every run of one to three tokens. The claim stands at one end of the text, and "$" marks both."""
    tokens = _TOKEN.findall(text)
    pairs = [f"{a} {b}" for a, b in zip(tokens, tokens[1:], strict=False)]  # noqa: RUF007
    triples = [f"{a} {b}" for a, b in zip(tokens, pairs[1:], strict=False)]
    ends = [f"{each[-1]} $" for each in (tokens, pairs) if each] + [f"$ {each}" for each in pairs[:1]]
    starts = [f"^ {token}" for token in tokens[:1]]
    alone = [f"^ {token} $" for token in tokens] if len(tokens) == 1 else []
    return frozenset((*tokens, *pairs, *triples, *ends, *starts, *alone))
