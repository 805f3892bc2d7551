import re

from hypothesis import given
from hypothesis import strategies as st

from trueup.repo.search import occurrences

TEXT = st.text("ab_.- ", max_size=30).map(str.encode)
WORDS = st.sets(st.text("ab_.-", min_size=1, max_size=4).map(str.encode), min_size=1, max_size=6)


def found(words, text):
    return {(word, at) for word, _, _, at in occurrences(set(words), [("a.py", text)])}


def test_a_qualified_name_hides_none_of_its_parts():
    assert found([b"app.core", b"core", b"core.db"], b"app.core.db") == {
        (b"app.core", 0),
        (b"core", 4),
        (b"core.db", 4),
    }


@given(WORDS, TEXT)
def test_every_whole_word_is_found(words, text):
    assert found(words, text) == {
        (word, match.start())
        for word in words
        for match in re.finditer(rb"(?<!\w)(?=%b(?!\w))" % re.escape(word), text)
    }
