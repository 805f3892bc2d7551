import pytest
from hypothesis import given
from hypothesis import strategies as st

from trueup.syntax.versions import ranges

PIECES = [*"<>=^~ .,|;*xv-0", ">=", "<=", "~>", "!=", "1", "18", "9" * 30, "٣"]


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        (">=18 <21", (20,), (21,)),
        ("^0.3.1", (0, 3), (0, 4)),
        ("~=3.11", (3, 13), (3, 10)),
        ("16 || 18", (18,), (17,)),
    ],
)
def test_a_range_admits_its_own_versions(text, inside, outside):
    assert any(each.admits(inside) for each in ranges(text))
    assert not any(each.admits(outside) for each in ranges(text))


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_a_range_with_no_stated_end_admits_its_start(text):
    for each in ranges(text):
        assert each.admits(each.lowest) or "<" in text
