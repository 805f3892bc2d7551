import json
import os

import pytest

import trueup

BASE = {"schemaVersion": 1, "id": "lint", "name": "Lint", "version": "1.0.0"}
TOOL = {"name": "check", "command": "./check.sh"}
FOLDER = ".zero/plugins/lint"
MANIFEST = f"{FOLDER}/plugin.json"


def load(folder, **fields):
    folder.write(MANIFEST, BASE | fields)
    return trueup.load_plugins(folder.root)


def faults(loaded):
    return [invalid.field for invalid in loaded.invalid]


def with_path(folder, path):
    return faults(load(folder, skills=[{"name": "s", "path": path}]))


def test_a_plugin_comes_typed_and_trimmed(folder):
    (plugin,) = load(folder, id=" lint\xa0", tools=[TOOL | {"inputSchema": {"maxItems": 3}}]).plugins
    assert isinstance(plugin, trueup.Plugin)
    assert (plugin.id, plugin.scope, plugin.enabled) == ("lint", "project", True)
    assert json.dumps(plugin.tools[0].input_schema) == '{"maxItems": 3}'


def test_allow_needs_the_callers_consent(folder):
    tools = [TOOL | {"permission": permission} for permission in ("allow", "deny", None)]
    assert [tool.permission for tool in load(folder, tools=tools).plugins[0].tools] == [
        "prompt",
        "deny",
        "prompt",
    ]
    trusted = trueup.load_plugins(folder.root, allow_auto_approval=True)
    assert [tool.permission for tool in trusted.plugins[0].tools] == ["allow", "deny", "prompt"]


@pytest.mark.parametrize(
    "fields",
    [
        {"schemaVersion": 1.0},
        {"description": None, "tools": None},
        {"author": 3, "other": []},
        {"name": "\x1c"},
    ],
)
def test_what_zero_accepts(folder, fields):
    assert len(load(folder, **fields).plugins) == 1


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"schemaVersion": True}, "schemaVersion"),
        ({"id": "-a"}, "id"),
        ({"version": 1}, "version"),
        ({"description": " "}, "description"),
        ({"enabled": 0}, "enabled"),
        ({"tools": {}}, "tools"),
        ({"tools": [TOOL, None]}, "tools[1]"),
        ({"tools": [TOOL | {"args": ["a", 1]}]}, "tools[0].args[1]"),
        ({"tools": [TOOL | {"permission": "Allow"}]}, "tools[0].permission"),
        ({"tools": [TOOL | {"inputSchema": []}]}, "tools[0].inputSchema"),
        ({"hooks": [TOOL | {"event": "specialistStart"}]}, "hooks[0].event"),
    ],
)
def test_what_zero_rejects(folder, fields, field):
    loaded = load(folder, **fields)
    assert (loaded.plugins, faults(loaded)) == ((), [field])


@pytest.mark.parametrize(
    ("value", "accepted"),
    [
        (b"1e-999", True),
        (b"1e999", False),
        (b"NaN", False),
        (b'"\xff"', True),
        (b"\xff", False),
        (b"[" * 9999 + b"]" * 9999, True),
        (b"[" * 10_000 + b"]" * 10_000, False),
        (b"[" * 300 + b"1," + b"]" * 300, False),
    ],
    ids=range(8),
)
def test_json_is_read_as_go_reads_it(folder, value, accepted):
    folder.write(MANIFEST, json.dumps(BASE).encode()[:-1] + b', "other": ' + value + b"}")
    loaded = trueup.load_plugins(folder.root)
    assert (len(loaded.plugins), len(loaded.invalid)) == (accepted, not accepted)


@pytest.mark.parametrize("path", ["missing/SKILL.md", "a/../b", "../lint/a", "..a"])
def test_a_path_inside_is_accepted(folder, path):
    assert with_path(folder, path) == []


@pytest.mark.parametrize("path", [".", "a/..", "../other", "/etc/x", "C:\\x", "\\x", "..\\x", "missing/\0"])
def test_a_path_outside_is_rejected(folder, path):
    assert with_path(folder, path) == ["skills[0].path"]


def test_links_are_followed_as_far_as_they_exist(folder):
    folder.touch("docs/a.md")
    folder.link(f"{FOLDER}/out", "../../../docs")
    folder.link(f"{FOLDER}/dangling", "../../../nowhere")
    assert with_path(folder, "out/a.md") == with_path(folder, "out/missing.md") == ["skills[0].path"]
    assert with_path(folder, "dangling") == with_path(folder, "out/../a.md") == []


def test_the_last_valid_plugin_with_an_id_wins(folder, home):
    home.write(".config/zero/plugins/z/plugin.json", BASE)
    folder.write(".zero/plugins/a/plugin.json", BASE | {"version": "2"})
    folder.write(".zero/plugins/B/plugin.json", BASE | {"version": "3"})
    loaded = load(folder, name="")
    assert [plugin.version for plugin in loaded.plugins] == ["2"]
    assert [plugin.scope for plugin in loaded.overridden] == ["user", "project"]
    assert faults(loaded) == ["name"]


def test_the_configuration_folder_can_be_moved(folder, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", "personal")
    manifest = folder.write("personal/zero/plugins/a/plugin.json", BASE)
    assert [plugin.manifest for plugin in trueup.load_plugins(folder.root).plugins] == [str(manifest)]


def test_links_and_empty_folders_are_passed_over(folder):
    folder.write("elsewhere/plugin.json", BASE)
    folder.link(".zero/plugins/linked", "../../elsewhere")
    folder.link(".zero/plugins/dangling/plugin.json", "nowhere")
    folder.touch(".zero/plugins/empty/README.md", ".zero/plugins/plugin.json")
    assert trueup.load_plugins(folder.root) == ((), (), ())


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_invalid_and_is_not_waited_for(folder):
    (folder.root / FOLDER).mkdir(parents=True)
    os.mkfifo(folder.root / MANIFEST)
    assert [bad.reason for bad in trueup.load_plugins(folder.root).invalid] == ["it is not a regular file"]


def test_a_missing_folder_is_an_error(folder):
    with pytest.raises(trueup.TrueupError, match="nowhere"):
        trueup.load_plugins(folder.root / "nowhere")
