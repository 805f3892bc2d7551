"""A command's words, split into options and operands."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from trueup.model.commands import Word


class Arguments(NamedTuple):
    #: Each option's name with its value, in order. A flag's value is None.
    options: list[tuple[str, Word | None]]
    operands: list[Word]
    #: What follows `--`.
    passed_on: list[Word]

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.options)

    def values(self, *names: str) -> list[Word]:
        return [value for name, value in self.options if name in names and value is not None]

    def value(self, *names: str) -> Word | None:
        """The last one given."""
        return next(reversed(self.values(*names)), None)


def split(words: Sequence[Word], valued: Collection[str] = (), *, stop_at_operand: bool = False) -> Arguments:
    """`valued` are the options that take a value: `--name value`, `--name=value`, `-n value` or `-nvalue`.

    With `stop_at_operand`, the first operand and every word after it are operands, untouched.
    """
    found = Arguments([], [], [])
    remaining = iter(words)
    for word in remaining:
        text = word.text
        name, equals, _ = text.partition("=")
        if text == "--":
            (found.operands if stop_at_operand else found.passed_on).extend(remaining)
        elif not text.startswith("-") or text == "-":
            found.operands.append(word)
            if stop_at_operand:
                found.operands.extend(remaining)
        elif text in valued:
            found.options.append((text, next(remaining, None)))
        elif text[:2] in valued and name not in valued and text[1] != "-":
            found.options.append((text[:2], word.part(2)))
        else:
            found.options.append((name, word.part(len(name) + 1) if equals else None))
    return found
