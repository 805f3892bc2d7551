"""What an instruction file asserts, and the context that it is asserted in."""

from typing import Literal, NamedTuple

from trueup.model.commands import Word
from trueup.model.verdicts import Place

Kind = Literal["path", "link", "command", "symbol", "technology", "version"]

#: How a claim is set: in a code span, in bold, in plain prose, in a tree drawing, in a block of shell, in a
#: block with no language, in a sample of code, as an argument of a command, or in passing: a bare name
#: in prose, a diagram or a remark, or the folder before a placeholder.
Form = Literal["code", "strong", "prose", "drawing", "shell", "plain", "sample", "argument", "passing"]

#: The ways in which text names a thing without saying that it is here now.
Stance = Literal[
    "example", "a pattern", "to create", "ruled out", "gone", "history", "planned", "optional", "elsewhere"
]


class Context(NamedTuple):
    #: The words of its block on either side of it, with code masked.
    before: str = ""
    after: str = ""
    #: The lines that introduce its block: parent list items, and a paragraph that leads into it.
    introduction: tuple[str, ...] = ()
    #: The headings above it, nearest first.
    headings: tuple[str, ...] = ()
    #: What may be the folder that it is written from, as the text names them, nearest first.
    folders: tuple[str, ...] = ()
    #: In a drawing, the entries above it, outermost first.
    branch: tuple[str, ...] = ()
    #: Shared by the claims that stand alike in one list, table column, drawing or enumeration.
    series: tuple[int, ...] = ()
    #: Its file is written in a language whose cues are not read.
    is_foreign: bool = False


class Move(NamedTuple):
    """A `cd` before a command."""

    target: Word
    #: True on the command's own line. An earlier line may have been meant to stand alone.
    binding: bool


class Claim(NamedTuple):
    kind: Kind
    text: str
    place: Place
    form: Form
    context: Context
    #: A command's words, and the `cd`s before it.
    words: tuple[Word, ...] = ()
    moves: tuple[Move, ...] = ()
    #: For a symbol, the file that the text pairs it with.
    holder: str = ""

    @property
    def heads_an_item(self) -> bool:
        """Whether it is the first thing in an item of a list or a row of a table."""
        return len(self.context.series) > 1 and not self.context.before.strip("`*| ")
