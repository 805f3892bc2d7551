"""Bytes to text and back, for files as people's editors save them."""

import codecs
import re
from typing import NamedTuple

from trueup.model.errors import BadContent

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
#: A private-use character for each byte that is not UTF-8: unlike a surrogate, any parser takes it.
_STAND_INS = {0xDC00 + byte: 0xF700 + byte for byte in range(0x80, 0x100)}


class Decoded(NamedTuple):
    """`text` has no byte order mark and keeps its line endings: `encode(text)` gives the bytes back."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    has_strays: bool = False

    def encode(self, text: str) -> bytes:
        if self.has_strays:
            escaped = text.translate({stand_in: escape for escape, stand_in in _STAND_INS.items()})
            return self.mark + escaped.encode("utf-8", "surrogateescape")
        return self.mark + text.encode(self.encoding)

    @property
    def newline(self) -> str:
        """The line ending that most lines have."""
        both = self.text.count("\r\n")
        counts = {"\n": self.text.count("\n") - both, "\r\n": both, "\r": self.text.count("\r") - both}
        return max(counts, key=counts.__getitem__)


def decode(data: bytes) -> Decoded:
    """Raises `BadContent` for bytes that are not text."""
    mark, encodings = _candidates(data)
    for encoding in encodings:
        try:
            text = data[len(mark) :].decode(encoding)
        except UnicodeDecodeError:
            if encoding == "utf-8" and (mixed := _with_strays(data, mark)):
                return mixed
            continue
        if "\0" not in text:
            return Decoded(text, encoding, mark)
    raise BadContent("it is not text")


def composed(text: str) -> str:
    """macOS may store an accent apart from its letter, where an editor types them as one."""
    if text.isascii():
        return text
    from unicodedata import normalize

    return normalize("NFC", text)


def _with_strays(data: bytes, mark: bytes) -> Decoded | None:
    """UTF-8 into which a few bytes of an older encoding were pasted."""
    text = data[len(mark) :].decode("utf-8", "surrogateescape")
    strays = len(re.findall("[\udc80-\udcff]", text))
    sound = len(re.findall("[^\0-\x7f]", text)) - strays
    if (sound <= strays and not mark) or re.search("[\0\uf780-\uf7ff]", text):
        return None
    return Decoded(text.translate(_STAND_INS), "utf-8", mark, has_strays=True)


def _candidates(data: bytes) -> tuple[bytes, tuple[str, ...]]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, (encoding,)
    if b"\0" not in data:
        return b"", ("utf-8", "cp1252", "latin-1")
    # UTF-16 with no mark: the high byte of most characters is zero.
    even, odd = data[0:2048:2].count(0), data[1:2048:2].count(0)
    if max(even, odd) * 4 > len(data[:2048]) and min(even, odd) * 8 <= max(even, odd):
        return b"", ("utf-16-le" if odd > even else "utf-16-be",)
    return b"", ()
