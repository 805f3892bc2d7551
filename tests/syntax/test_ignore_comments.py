import pytest
from hypothesis import given
from hypothesis import strategies as st

from trueup.syntax.ignore_comments import find

NEXT = "<!-- trueup-ignore-next: dead-path -->"


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("<!-- trueup-ignore: dead-path -->", ("dead-path",)),
        ("<!--trueup-ignore:dead-path-->", ("dead-path",)),
        ("<!-- trueup-ignore: dead-path , secret, dead-path -->", ("dead-path", "secret")),
        ("<!-- trueup-ignore: dead-path secret folder, made later -->", ("dead-path",)),
        ("<!-- trueup-ignore-->", ()),
    ],
)
def test_the_rules_end_where_the_reason_starts(text, rules):
    assert [(comment.form, comment.rules) for comment in find(text)] == [("trueup-ignore", rules)]


@pytest.mark.parametrize("text", [f"`{NEXT}`", f"```md\n{NEXT}\n```", f"    {NEXT}", NEXT[:-3]])
def test_code_and_unclosed_comments_are_only_text(text):
    assert find(text) == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"{NEXT}\none\ntwo\n\nthree", [2, 3]),
        (f"{NEXT}\n\n```sh\none\n\ntwo\n```\nthree", [4, 5, 6]),
        (f"Run: {NEXT}\n```sh\none\n```", [3]),
        (f"{NEXT}\n<!-- why -->\n# Title\ntext", [3]),
        (f"{NEXT}\n- a\n  - b\n\n  more\n- c\n\nafter", [2, 3, 4, 5, 6]),
        (f"- a\n  {NEXT}\n- b\n  - c\n- d", [3, 4]),
        (f"{NEXT}\n\n| a |\n|---|\n| b |\n\nafter", [3, 4, 5]),
        (f"text\n\n{NEXT}\n", []),
    ],
)
def test_the_next_block(text, lines, newline):
    assert list(find(text.replace("\n", newline))[0].lines) == lines


@given(
    st.lists(st.sampled_from([NEXT, "<!-- trueup-ignore", "-->", "\n", "- ", "  ", "`", "|", "é", "\r", ">"]))
)
def test_any_text_gives_comments_in_order(pieces):
    text, done = "".join(pieces), 0
    for comment in find(text):
        assert done <= comment.start
        assert text[comment.start : comment.end].endswith("-->")
        done = comment.end
