import pytest
from hypothesis import given
from hypothesis import strategies as st

from trueup.syntax import shell

PIECES = [*" \t\n\r\"'`\\()<>|&;#=^é", "$(", "${", "}", "<<E", "E", "2>&1", "&&", "a", "A=b", "if", "x/y"]


def words(text):
    return [[word.text for word in command.words] for command in shell.parse(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a 'b c' && d | e # f", [["a", "b c"], ["d"], ["e"]]),
        ("a \\\r\n  b", [["a", "b"]]),
        ("A=1 b > c 2>&1", [["b"]]),
        ("cat <<EOF\nEOFX\nmake\n  EOF\nls", [["cat"], ["ls"]]),
        ("cat <<EOF\nmake", [["cat"]]),
        ("echo don't\nls", [["echo", "don't"], ["ls"]]),
    ],
)
def test_text_is_split_into_commands(text, expected):
    assert words(text) == expected


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(), st.integers(0, 9))
def test_every_word_lies_in_the_text_and_is_what_is_written_there(text, offset):
    for command in shell.parse(text, offset):
        for word in (*command.assignments, *command.words, *command.outputs):
            assert offset <= word.start <= word.end <= offset + len(text)
            written = text[word.start - offset : word.end - offset]
            assert written == word.text or set(written) & set("\"'\\")
