"""What is wrong with a manifest, a configuration file or a skill, and where."""

from trueup.syntax.spans import Keys


class Fault(Exception):
    """`keys` lead to the value at fault. A fault of syntax has an `offset` in the text instead."""

    def __init__(self, keys: Keys, cause: str, offset: int | None = None, *, proven: bool = True) -> None:
        self.keys = keys
        self.offset = offset
        #: False when some agent that reads the file accepts it, or might.
        self.proven = proven
        self.field = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)[1:]
        self.reason = f"{self.field} {cause}" if keys else cause
        super().__init__(self.reason)
