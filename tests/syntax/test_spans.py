import json

from hypothesis import given
from hypothesis import strategies as st

from trueup.syntax import spans

VALUES = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


def written(text, found, *keys):
    return text[slice(*spans.nearest(found, keys))]


def test_json_values_are_found_by_their_keys():
    text = '{"a": [1, {"b": "x,]"}], "c": 1, "c": true}'
    found = spans.json_spans(text)
    assert written(text, found, "a", 1, "b") == "x,]"
    assert written(text, found, "c") == "true"
    assert written(text, found, "a", 7) == "["


def test_toml_values_are_found_by_their_keys():
    text = '[s."a.b"]\nargs = [\n  "x",\n]\n[[h]]\n[[h]]\n[[h.inner]]\nrun = "y"\n'
    found = spans.toml_spans(text)
    assert written(text, found, "s", "a.b", "args", 0) == '[\n  "x",\n]'
    assert written(text, found, "h", 1, "inner", 0, "run") == '"y"'


@given(VALUES)
def test_any_json_value_has_its_span(value):
    text = json.dumps({"first": value, "last": 42})
    assert written(text, spans.json_spans(text), "last") == "42"


@given(st.text("[]a.=\"' \n,"))
def test_any_text_gives_toml_spans_inside_it(text):
    assert all(0 <= start <= end <= len(text) for start, end in spans.toml_spans(text).values())
