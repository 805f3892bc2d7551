import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trueup.extensions import calls, hooks, launches, mcp, skills, zero_json
from trueup.extensions.configs import CONFIGS
from trueup.extensions.faults import Fault

WORDS = st.sampled_from(
    ["mcpServers", "mcp_servers", "servers", "hooks", "command", "args", "url", "type", "cwd", ""]
)
VALUES = st.recursive(
    st.none() | st.booleans() | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
)


@pytest.mark.parametrize(
    "written",
    [
        "Cut a release",
        '"Cut a release"',
        "'Cut a release' # why",
        ">-\n  Cut a\n  release",
        "\n  Cut a\n  release",
        '"Cut a\\x20release"',
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_front_matter_is_read_in_each_yaml_form(written, newline):
    text = f"---\ndescription: {written}\nname: release\n---\n".replace("\n", newline)
    assert skills.front_matter(text).fields == {"name": "release", "description": "Cut a release"}


@given(st.text("a: \n\"'[{>|-#&*"))
def test_any_front_matter_gives_faults_inside_the_text(value):
    text = f"---\nname: {value}\ndescription:{value}\n---\n"
    assert all(fault.offset < len(text) for fault in skills.faults(skills.front_matter(text), "a", ()))


@given(st.text('[]{}",:1e \\'))
def test_what_zero_reads_is_json(text):
    with contextlib.suppress(Fault):
        assert zero_json.parse(text.encode()) == json.loads(text, parse_int=float)


@given(st.sampled_from(CONFIGS), st.dictionaries(WORDS, VALUES))
def test_settings_of_any_shape_can_be_read(config, document):
    assert all(fault.reason for fault in mcp.faults(config, document))
    assert all(mcp.describe(config, entry, "user", "").transport for entry in mcp.entries(config, document))
    for entry in hooks.entries(config, document):
        assert all(hook.command for hook in hooks.describe(config, entry, "user", ""))
    for launch in launches.of_config(config, document):
        assert all(step.words for step in calls.steps(launch, "", {}))
