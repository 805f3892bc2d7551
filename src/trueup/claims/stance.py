"""Whether the words around a claim say that the thing is here now.

Read only for claims that fail, since a claim that holds needs no excuse.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from trueup.model.claims import Context, Stance


class _Cues(NamedTuple):
    #: Words before the claim, and how many words back they still govern it.
    before: str
    reach: int
    after: str
    heading: str


_CUES: dict[Stance, _Cues] = {
    "example": _Cues(
        r"e\.g\b|eg\b|ex:|for example|examples?\W*:|examples? (?:of|include|for|with)|for instance|such as|like\b|say\b|imagine"
        r"|suppose|hypothetical|sample\b|naming|convention\b|pattern\b|format\W*:|named\b|called\b|as\W*$|good\W*:"
        r"|(?:single|specific|one|individual|particular) (?:\w+ )?(?:test|file|spec)|typical\b|✅|→|例",
        14,
        r"for example|as an example|example\)|becomes?\b|style\b|naming\b|(?:single|specific|one) (?:\w+ )?(?:test|file)",
        r"(?:^|\| )\W*(?:\w+ )?example\b|(?:^|\| )\W*(?:usage |code )?examples|naming|tutorial|walkthrough",
    ),
    "to create": _Cues(
        r"creat(?:e|es|ed|ing)\b|add(?:ing)? (?:an? |the )?(?:new |`)|new\b|writ(?:e|es|ten|ing)\b"
        r"|(?:re)?generat(?:e|es|ed|ing)\b(?! (?:by|from)\b)|sav(?:e|es|ed)\b|outputs?(?: to| in| at| dir| file|\W*:)|produc(?:e|es|ed)\b|emit"
        r"|cop(?:y|ies|ied)\b.* to\b|scaffold|download|install(?:s|ed)\b|artifacts?\b|persist(?:s|ed)\b|cached\b"
        r"|builds? (?:to|into)\b|extract(?:s|ed)?\b|renam(?:e|ing)\b|split\b|(?:put|place|store|record|move)\b(?!\W*\()|创建|生成",
        6,
        r"(?:generated|created|written|produced|downloaded|built|emitted|populated)\b(?! (?:with|on|in)\b)"
        r"|(?:build|compiled|test) output|output (?:dir|folder|file)|artifacts?\b|at runtime|create (?:it|one|if)",
        r"output|generated|artifact|(?:adding|creating|add|create) (?:an? )?new",
    ),
    "history": _Cues(
        r"was\b|were\b|previous|former|used to|removed|deleted|renamed|moved|migrat(?:ed|ing) (?:away )?from|legacy"
        r"|old\b|no longer|deprecated|replac(?:ed|es|ing)|dropped|retired|obsolete|outdated|stale\b|original|histor"
        r"|supersed|^(?:before|v?\d+\.x)$",
        12,
        r"(?:was|were|been|is|are|now) (?:\w+ )?(?:removed|deleted|renamed|moved|gone|dropped|retired|replaced|merged)"
        r"|no longer|deprecated|legacy|used to|obsolete|removed\b|deleted\b|supersed|(?:→|->) `",
        r"history|change ?log|migrat(?:ed|ion (?:from|notes|guide))|legacy|deprecated|removed|lessons|completed"
        r"|recent (?:changes|updates)",
    ),
    "planned": _Cues(
        r"will\b|would\b|plan(?:s|ned)? to|planned|todo\b|future|eventually|upcoming|propos|consider\b|could\b",
        12,
        r"not (?:\w+ )?yet|planned|will (?:hold|be|contain|live)|would\b|future|coming soon|todo\b|tbd\b|once there",
        r"roadmap|future|planned|todo|next steps|propos|backlog|ideas",
    ),
    "optional": _Cues(
        r"if\b|unless\b|optional|whether|any\b|may\b|might\b|git-?ignored|untracked|personal|temporary|scratch"
        r"|check for|look(?:s|ing)? for|detect|either\b",
        5,
        r"if (?:it |one |they |the \w+ )?(?:exists?|present|available|any|needed|applicable|missing|is|are|does)"
        r"|optional|(?:when|where) (?:it |they )?(?:exists?|present|available|needed)|(?:git-?)?ignored\b|untracked"
        r"|or (?:similar|equivalent)|not (?:be )?(?:committed|checked in|tracked|in (?:git|the repo|version))"
        r"|local[- ]only",
        r"optional",
    ),
    "elsewhere": _Cues(
        r"(?:other|another|separate|external|sibling|different|own|private|their|target|parent) (?:\S+ )?"
        r"(?:repo|project|checkout|codebase)|upstream|downstream|consum(?:er|ing)|users?'s?\b|your (?:own )?(?:app|project)"
        r"|(?:in|inside|within) (?:the |a )?(?:container|image|vm|pod|sandbox)|third-party|branch\b|\w+'s\W*$"
        r"|(?:`|\]\S*) (?:repo|repository)\b",
        14,
        r"(?:other|another|separate|external|sibling|different|own|private|their) (?:\S+ )?(?:repo|project|codebase)"
        r"|upstream|(?:in|from|of) (?:the )?(?!this|the|our|main)\S+ repo|branch(?:es)?\b|in your\b|users?'s?\b",
        r"external|related (?:repo|project)|other (?:repo|project)|upstream|downstream|ecosystem",
    ),
}
_WORDS_AFTER = 9
_NEGATION_REACH = 14
_SENTENCE_END = r"[.!?](?<!e\.g.)(?<!i\.e.)(?<!etc.)(?<!\bvs.)(?<!\bex.)[*_)\"']*\s+(?![a-z])|。"
#: The other items of an enumeration do not put a cue further away.
_ENUMERATED = r"(?:`_*`(?:\s*(?:,|/|\band\b|\bor\b))*\s*)+"
_CLAUSE_END = (
    r";| [-\u2013\u2014]+ |\u2014|\bbut\b|,? (?:and |so |then )?(?<!not )(?<!never )(?<!n't )(?:instead(?! of)|prefer|see)\b"
    r"|, (?:and )?(?:use|run|edit)\b|\((?:see|use)\b|\||\*\*:|:\*\*|: (?=\S+ \S+ )"
)
_NEGATION = (
    r"\b(?:no|not|never|nor|neither|without|avoid\w*|cannot|instead of|rather than|unlike|forbid\w*|ban(?:ned|s)?"
    r"|prohibited|wrong|bad|incorrect|over|vs)\b|n't\b|[❌🚫✗]|不要|禁止|不得"
)
#: "Never edit `x`" takes it for granted that `x` is there.
_PRESUPPOSING = r"\W*(?:\w+ly |hand.)?(?:edit|modify|change|touch|delete|remove|forget|skip|bypass)"
_DENIAL = r"(?:do(?:es)?|is|are|will|must|should|can) ?(?:\w+ly )?(?:not|n't|never)|won't|forbidden|banned|fails\b|wrong\b|❌"


def stances(context: Context) -> frozenset[Stance]:
    """Empty for a plain statement of fact."""
    return _stances(Context(context.before, context.after, context.introduction, context.headings))


@lru_cache(maxsize=65_536)
def _stances(context: Context) -> frozenset[Stance]:
    before, after = (re.sub(_ENUMERATED, "` ", part.lower()) for part in sentence(context))
    introductions = [re.sub(_ENUMERATED, "` ", line.lower()) for line in context.introduction]
    headings = " | ".join(context.headings).lower()
    following = " ".join(after.split()[:_WORDS_AFTER])
    found: set[Stance] = set()
    for stance, cues in _CUES.items():
        near = [" ".join(text.split()[-cues.reach - 1 :]) for text in (before, *introductions)]
        if _has(cues.before, *near) or _has(cues.after, following) or _has(cues.heading, headings):
            found.add(stance)
    if _is_ruled_out([before, *introductions, *headings.split(" | ")[:1]], after):
        found.add("ruled out")
    return frozenset(found)


def sentence(context: Context) -> tuple[str, str]:
    """The claim's sentence, before and after it."""
    return re.split(_SENTENCE_END, context.before)[-1], re.split(_SENTENCE_END, context.after)[0]


def is_plainly_absent(context: Context) -> bool:
    """The word just before the claim denies it or has it made: "there is no `x`", "create `x`"."""
    cue = r"\b(?:no|not|never|instead of|rather than|creates?|was|formerly|previously)[ `*]+$"
    return bool(re.search(cue, context.before[-30:].lower()))


def described(found: frozenset[Stance]) -> str:
    return f"the text gives it as {', '.join(sorted(found))}"


def _has(cue: str, *texts: str) -> bool:
    return any(text and _is_in(cue, text) for text in texts)


@lru_cache(maxsize=4096)
def _is_in(cue: str, text: str) -> bool:
    """The claims of one list or section share most of their surroundings."""
    return bool(re.search(rf"(?<![a-z])(?:{cue})", text))


def _is_ruled_out(leads: list[str], after: str) -> bool:
    for lead in leads:
        clause = " ".join(re.split(_CLAUSE_END, lead.rstrip(":* "))[-1].split()[-_NEGATION_REACH:])
        if any(not re.match(_PRESUPPOSING, clause[cue.end() :]) for cue in re.finditer(_NEGATION, clause)):
            return True
    return _has(_DENIAL, re.split(r"[;(]| and | so | which | that ", after)[0][:60])
