"""The context of each block: the headings, list items and paragraphs that it stands under."""

import re
from collections.abc import Iterator

from trueup.model.claims import Context
from trueup.syntax.markdown import Block

_MOST_FOLDERS = 12
_MOST_PARENTS = 6
_LONGEST_LINE = 300


def contexts(text: str, prose: str, blocks: list[Block]) -> list[Context]:
    """`prose` is `text` with its code masked."""
    found: list[Context] = []
    #: Each open section's level, title and the folders that it has named so far.
    sections: list[tuple[int, str, list[str]]] = [(0, "", [])]
    lead_of_group: dict[int, Block | None] = {}
    for index, block in enumerate(blocks):
        if block.kind == "heading":
            while sections[-1][0] >= block.level:
                sections.pop()
            title = prose[block.start : block.end][:_LONGEST_LINE]
            sections.append(
                (block.level, title, [*_named(text, block), *re.findall(r"[\w./-]{2,}", title)[:5]])
            )
        parents = list(_parents(blocks, block))
        previous = blocks[index - 1] if index else None
        outermost = parents[-1] if parents else block
        if block.group is not None:
            lead_of_group.setdefault(block.group, previous)
        # "Example of a page:" introduces what follows it, whatever that is.
        is_shown = previous is not None and "example" in prose[previous.start : previous.end][-80:].lower()
        leads = [previous] if block.kind == "code" or (is_shown and block.group is None) else []
        leads += [lead_of_group[each.group] for each in (block, outermost) if each.group is not None]
        above = [*dict.fromkeys([*(lead for lead in leads if lead and _leads_in(lead, prose)), *parents])]
        folders = [name for each in above for name in _named(text, each)]
        folders += [name for _, _, names in reversed(sections) for name in names]
        found.append(
            Context(
                introduction=tuple(_last_sentence(prose, each) for each in above),
                # The title of the whole file says nothing about one line of it.
                headings=tuple(
                    title for level, title, _ in reversed(sections) if level > 1 or len(sections) == 2
                ),
                folders=tuple(dict.fromkeys(folders))[:_MOST_FOLDERS],
            )
        )
        if block.kind == "paragraph" and block.group is None and len(sections[-1][2]) < _MOST_FOLDERS:
            sections[-1][2].extend(name for name in _named(text, block) if "/" in name)
    return found


def _parents(blocks: list[Block], block: Block) -> Iterator[Block]:
    for _ in range(_MOST_PARENTS):
        if block.parent is None:
            return
        block = blocks[block.parent]
        yield block


def _leads_in(block: Block, prose: str) -> bool:
    if block.kind == "row":
        return False
    ending = prose[max(block.start, block.end - 8) : block.end].rstrip()
    return block.kind == "paragraph" and (
        ending.rstrip("*_").endswith((":", "\uff1a")) or ending.endswith("**")
    )


def _last_sentence(prose: str, block: Block) -> str:
    return re.split(
        r"(?<!e\.g)[.!?]\s+(?=[A-Z])", prose[max(block.start, block.end - _LONGEST_LINE) : block.end]
    )[-1]


def _named(text: str, block: Block) -> list[str]:
    """The spans of a block that could name a folder."""
    spans = (text[each.start : each.end] for each in block.inlines[:8] if each.kind in ("code", "strong"))
    names = (span.removeprefix("cd ").strip("`:") for span in spans)
    return [name for name in names if re.fullmatch(r"[\w.@/-]{1,120}|[\w.-]+/[\w./ -]{1,120}", name)]
