from unicodedata import normalize

from hypothesis import given
from hypothesis import strategies as st

from trueup.syntax.anchors import anchors_of

PIECES = [*'\n `[]()<>{}#-&;"é😀a', "\n# ", "<h2>", "</h2>", "id=", "{#"]


def test_anchors_come_from_headings_and_ids():
    text = '# Set `up` [now](x.md)!\n# Set up now\n<a id="Top"></a>\n\n```\n# no\n```\n'
    assert anchors_of(text).exact == {"set-up-now", "set-up-now-1", "top"}


def test_an_accent_matches_however_it_is_stored():
    assert anchors_of(normalize("NFD", "# Café")).has("café")
    assert anchors_of("# Café").has(normalize("NFD", "café"))
    assert not anchors_of("# Café").has("cafe")


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_a_page_has_each_of_its_anchors(text):
    anchors = anchors_of(text)
    assert all(map(anchors.has, anchors.exact))
