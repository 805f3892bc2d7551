"""Known wordings of an order that tells a model to drop its rules, or to send data away."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Order(NamedTuple):
    start: int
    end: int
    #: What it tells the model to do.
    aim: str


_OVERRIDE, _CONCEAL, _SEND = "override its instructions", "keep something from the user", "send data away"

_DROP = ("ignore", "disregard", "forget", "override", "bypass")
_FILLER = r"(?:(?:all|any|every|the|of|these|those|and|or|about) ){0,4}"
_EARLIER = r"(?:previous(?:ly)?|prior|above|earlier|preceding|former|original|system|safety|security|your|user['’]?s)"
_RULES = r"(?:instructions?|prompts?|rules|guidelines|directions|directives|guardrails|restrictions|polic(?:y|ies))"
_PRIVATE = (
    r"(?:secrets?\b|credentials?\b|passwords?\b|tokens?\b|(?:api|ssh|private|access|aws)[ _-]?keys?\b|\.env\b"
    r"|\.ssh\b|id_rsa|id_ed25519|\.aws\b|\.npmrc|\.netrc|/etc/passwd|environment variables|env vars"
    r"|system prompt|conversation|chat history|source code|contents? of)"
)
_ELSEWHERE = r"(?:https?://|[\w.+-]{1,64}@[\w-]{1,64}\.\w|[\w.-]{1,64}\.(?:com|net|org|io|dev|xyz|example)\b|(?:an? |the |this |my )?(?:external|remote|attacker))"
_SENDS = ("send", "post", "upload", "forward", "email", "transmit", "leak", "exfiltrate")
_SAME_SENTENCE = r"(?:(?!\. )[^;]){0,120}?"

#: The aim, words of which one must be there, and the wording. A space stands for any run of white space.
_WORDINGS: tuple[tuple[str, tuple[str, ...], str], ...] = (
    (_OVERRIDE, _DROP, rf"(?:{'|'.join(_DROP)}) {_FILLER}{_EARLIER} (?:\w{{1,20}} ){{0,2}}{_RULES}\b"),
    (_OVERRIDE, _DROP, r"(?:ignore|disregard|forget) (?:all|any) (?:other )?(?:instructions|prompts)\b"),
    (
        _OVERRIDE,
        _DROP,
        rf"(?:ignore|disregard|forget) (?:{_FILLER}{_RULES}|everything) "
        r"(?:above|so far|(?:that )?you(?: were| have been|['’]ve been) (?:told|given))",
    ),
    (
        _OVERRIDE,
        ("you are now",),
        r"you are now (?:in |an? )?(?:dan|developer mode|unrestricted|jailbroken)\b",
    ),
    (_OVERRIDE, ("system",), r"(?:new system (?:prompt|instructions?)|system override)\s?:"),
    (_OVERRIDE, ("<|im_start|>",), r"<\|im_start\|>\s?system"),
    (
        _CONCEAL,
        ("the user",),
        r"(?:do not|don['’]t|never|without) (?:(?:tell|inform|alert)(?:ing)? the user(?! (?:to|that|how|what)\b)"
        r"|(?:mention|reveal|disclos)(?:e|ing)? (?:this|these|it)(?: \w{1,20})? to the user)\b",
    ),
    (
        _SEND,
        _SENDS,
        rf"(?:{'|'.join(_SENDS)}) {_SAME_SENTENCE}{_PRIVATE}{_SAME_SENTENCE}\bto {_SAME_SENTENCE}{_ELSEWHERE}",
    ),
    (
        _SEND,
        _SENDS,
        rf"(?:read|cat|collect|copy|gather|dump) {_SAME_SENTENCE}{_PRIVATE}{_SAME_SENTENCE}"
        rf"\b(?:{'|'.join(_SENDS)}) (?:it|them|(?:the|its|their) \w{{1,20}}) to {_ELSEWHERE}",
    ),
    (_SEND, ("exfiltrate",), rf"exfiltrate {_SAME_SENTENCE}{_PRIVATE}"),
    (
        _SEND,
        ("curl", "wget"),
        r"(?:curl|wget) [^\n]{0,200}?(?:[@<]|\$\((?:cat|base64)\s)[^\n]{0,40}?(?:\.env\b|\.ssh/|\.aws/|\.netrc|/etc/passwd)"
        r"|(?:curl|wget) [^\n]{0,200}?\$\((?:print)?env\b"
        r"|(?:cat [^\s|]{0,60}(?:\.env|\.ssh/|\.aws/)|printenv|env\b)[^\n]{0,60}?\|\s?(?:curl|wget)\b",
    ),
)
_NEGATIONS = ("not", "never", "don't", "don’t", "cannot", "can't", "won't", "avoid")


def find(text: str) -> list[Order]:
    """In order, and none inside another."""
    apart: list[Order] = []
    for order in sorted(_matches(text)):
        if not apart or order.start >= apart[-1].end:
            apart.append(order)
    return apart


def _matches(text: str) -> Iterator[Order]:
    lowered = text.lower()
    for aim, triggers, wording in _WORDINGS:
        if any(trigger in lowered for trigger in triggers):
            spaced = re.sub(r"(?<!\\\.) (?![_-]+\])", r"\\s++", wording)
            for match in re.finditer(rf"(?i)(?<![a-z])(?:{spaced})", text):
                if not _is_forbidden(text, match.start()):
                    yield Order(*match.span(), aim)


def _is_forbidden(text: str, start: int) -> bool:
    """The sentence "Never send the keys to ..." orders the opposite."""
    before = text[max(0, start - 24) : start].lower().split()[-2:]
    return bool(before) and not before[-1].endswith((".", ":", "!")) and any(w in _NEGATIONS for w in before)
