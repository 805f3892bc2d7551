import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trueup.authoring.json_lists import with_items
from trueup.model.errors import BadContent
from trueup.syntax.data import parse_jsonc, strings


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", '{\n  "a": {"b": ["x"]}\n}\n'),
        ('{\n\t"c": 1 // one\n}', '{\n\t"a": {"b": ["x"]},\n\t"c": 1 // one\n}'),
        ('{"a": {}}', '{"a": {"b": ["x"]}}'),
        ('{"a": {"b": "y"}}', '{"a": {"b": ["x", "y"]}}'),
        ('{"a": {"b": [/* why */ "y"]},}', '{"a": {"b": ["x", /* why */ "y"]},}'),
    ],
)
def test_all_else_stays_as_it_was(before, after):
    assert with_items(before, ("a", "b"), ["x"]) == after


values = st.recursive(
    st.none() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("abc"), inner),
)


@given(values.map(json.dumps) | st.text())
def test_the_item_is_added_or_the_text_is_refused(text):
    try:
        changed = with_items(text, ("a", "b"), ["x"])
    except BadContent:
        return
    assert strings(parse_jsonc(changed), "a", "b")[0] == "x"
