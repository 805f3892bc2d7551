"""Whether the words around a claim say that the thing is here now.

Read only for claims that fail, since a claim that holds needs no excuse.
"""

import re
from functools import lru_cache

from trueup.model.claims import Context, Stance

_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)(?<!\bex)[.!?][*_)\"']*\s+(?![a-z])|。")
_CLAUSE_END = re.compile(
    r";| [-\u2013\u2014]+ |\u2014|\bbut\b|, (?:instead|use|prefer|run|see|edit)\b|\((?:see|use)\b|\|"
)
_NEGATION = re.compile(
    r"\b(?:no|not|never|nor|neither|without|avoid\w*|cannot|instead of|rather than|unlike|forbid\w*|ban(?:ned|s)?"
    r"|prohibited|wrong|bad|incorrect|over|vs)\b|n't\b|[❌🚫✗]|不要|禁止|不得"
)
#: "Never edit `x`" takes it for granted that `x` is there.
_PRESUPPOSING = re.compile(
    r"\W*(?:\w+ly |hand.)?(?:edit|modify|change|touch|delete|remove|forget|skip|bypass)"
)

#: For each stance, the cues before the claim in its sentence, after it, and in a heading above it.
_CUES: dict[Stance, tuple[str, str, str]] = {
    "example": (
        r"e\.g\b|eg\b|ex:|examples?\b|for instance|such as|like\b|say\b|imagine|suppose|hypothetical|sample"
        r"|naming|conventions?\b|pattern|format\b|named\b|called\b|similar|typical|template|good\b|correct\b|例",
        r"for example|as an example|becomes?\b|style\b|naming\b",
        r"example|naming|template|sample|tutorial|walkthrough",
    ),
    "to create": (
        r"creat(?:e|es|ed|ing)\b|add(?:ing)? (?:an? |the )?(?:new |`)|new\b|writ(?:e|es|ten|ing)\b|generat(?:e|es|ed|ing)\b"
        r"|sav(?:e|es|ed)\b|outputs?\b|produc(?:e|es|ed)\b|emit|cop(?:y|ies|ied)\b.* to\b|scaffold|download"
        r"|install(?:s|ed)\b|artifacts?\b|persist|cache[ds]?\b|builds? (?:to|into)\b|extract|renam(?:e|ing)\b"
        r"|split\b|(?:put|place|store|record|move)s?\b|创建|生成",
        r"(?:generated|created|written|produced|downloaded|built|emitted|populated)\b(?! (?:with|on|in)\b)"
        r"|output\b|artifacts?\b|auto-?generated|at runtime|create (?:it|one|if)",
        r"output|generated|artifact",
    ),
    "history": (
        r"was\b|were\b|previous|former|used to|removed|deleted|renamed|moved|migrat(?:ed|ing) (?:away )?from|legacy"
        r"|old\b|no longer|deprecated|replac(?:ed|es|ing)|dropped|retired|obsolete|original|histor|supersed|once\b",
        r"(?:was|were|been|is|are|now) (?:\w+ )?(?:removed|deleted|renamed|moved|gone|dropped|retired|replaced|merged)"
        r"|no longer|deprecated|legacy|used to|obsolete|removed\b|deleted\b|supersed|→|->",
        r"histor|change ?log|migrat(?:ed|ion (?:from|notes|guide))|legacy|deprecated|removed|recent (?:changes|updates)"
        r"|lessons|completed",
    ),
    "planned": (
        r"will\b|would\b|plan(?:s|ned)? to|planned|todo\b|future|eventually|upcoming|propos|consider\b|could\b|\[ \]",
        r"not (?:\w+ )?yet|planned|will (?:hold|be|contain|live)|would\b|future|coming soon|todo\b|tbd\b|once there",
        r"roadmap|future|planned|todo|next steps|propos|backlog|ideas",
    ),
    "optional": (
        r"if\b|unless\b|optional|whether|any\b|may\b|might\b|git-?ignored|untracked|personal|temporary|scratch"
        r"|check for|look(?:s|ing)? for|detect|either\b",
        r"if (?:it |one |they |the \w+ )?(?:exists?|present|available|any|needed|applicable|missing|is|are|does)|optional"
        r"|(?:when|where) (?:it |they )?(?:exists?|present|available|needed)|ignored\b|untracked|or similar|or equivalent"
        r"|not (?:be )?(?:committed|checked in|tracked|in (?:git|the repo|version))|local[- ]only",
        r"optional",
    ),
    "elsewhere": (
        r"(?:other|another|separate|external|sibling|different|own|private|their|target|parent) (?:\S+ )?"
        r"(?:repo|project|checkout|codebase)|upstream|downstream|consum(?:er|ing)|users?'s?\b|your (?:own )?(?:app|project)"
        r"|(?:in|inside|within) (?:the |a )?(?:container|image|vm|pod|sandbox)|third-party|github\.com/|branch\b"
        r"|(?:`|\]\S*) (?:repo|repository)\b",
        r"(?:other|another|separate|external|sibling|different|own|private|their) (?:\S+ )?(?:repo|project|codebase)"
        r"|upstream|(?:in|from|of) (?:the )?(?!this|the|our|main)\S+ repo|branch(?:es)?\b|in your\b|users?'s?\b",
        r"external|related (?:repo|project)|other (?:repo|project)|upstream|downstream|ecosystem",
    ),
}


@lru_cache(maxsize=4096)
def stances(context: Context) -> frozenset[Stance]:
    """Empty for a plain statement of fact."""
    before, after = sentence(context)
    lead = " ".join((*context.introduction, before)).lower()
    after, headings = after.lower(), " | ".join(context.headings).lower()
    found: set[Stance] = {
        stance
        for stance, cues in _CUES.items()
        for cue, text in zip(cues, (lead, after, headings), strict=True)
        if text and _cue(cue).search(text)
    }
    if _is_ruled_out(before.lower(), after, context):
        found.add("ruled out")
    return frozenset(found)


def sentence(context: Context) -> tuple[str, str]:
    """The claim's sentence, before and after it."""
    return _SENTENCE_END.split(context.before)[-1], _SENTENCE_END.split(context.after)[0]


def is_plainly_absent(context: Context) -> bool:
    """The word just before the claim denies it or has it made: "there is no `x`", "create `x`"."""
    cue = r"\b(?:no|not|never|instead of|rather than|creates?|was|formerly|previously|(?:re)?add)\W+$"
    return bool(re.search(cue, context.before[-30:].lower()))


@lru_cache
def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})")


def _is_ruled_out(before: str, after: str, context: Context) -> bool:
    introductions = (line.lower() for line in (*context.introduction, *context.headings[:1]))
    clauses = [_CLAUSE_END.split(text)[-1] for text in (before, *introductions)]
    if any(not _PRESUPPOSING.match(text, cue.end()) for text in clauses for cue in _NEGATION.finditer(text)):
        return True
    denial = r"(?:do(?:es)?|is|are|will|must|should|can) ?(?:not|n't|never)|won't|forbidden|banned|fails\b|wrong\b|❌"
    return bool(_cue(denial).search(re.split(r"[;(]| and | so | which | that ", after)[0][:60]))
