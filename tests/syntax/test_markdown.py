from hypothesis import given
from hypothesis import strategies as st

from trueup.syntax import markdown

PIECES = [
    *"\n\r\t `*_~[]()<>|#\\!-\0\xa0é😀a",
    *("\n\n", "```", "    ", "- ", "1. ", "> ", "---\n", "|a|b|\n|-|-|\n", "**", "~~", "<b>", "<!--", "-->"),
    *("[a](b)", "[a][r]", "\n[r]: b\n", "&amp;", "<http://a>"),
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=3).map("".join) | st.text()


def test_offsets_count_characters():
    text = "# 😀 é\r\n\r\n文 `a/b` [c](d.md)"
    heading, paragraph = markdown.parse(text)
    code, link = paragraph.inlines
    spans = [(heading.start, heading.end), (code.start, code.end), link.target]
    assert [text[start:end] for start, end in spans] == ["😀 é", "a/b", "d.md"]


@given(TEXTS)
def test_every_span_lies_in_the_text(text):
    for index, block in enumerate(markdown.parse(text)):
        assert 0 <= block.start <= block.end <= len(text)
        assert block.parent is None or block.parent < index
        for inline in block.inlines:
            assert block.start <= inline.start <= inline.end <= block.end
            assert inline.target is None or 0 <= inline.target[0] < inline.target[1] <= len(text)
