import pytest

URL = "https://example.com/mcp"


def found(project, file, content):
    project.write(file, content)
    return [(issue["severity"], issue["line"]) for issue in project.doctor().of("invalid-mcp-config")]


@pytest.mark.parametrize(
    ("file", "server", "expected"),
    [
        (".mcp.json", {"command": "a", "unknown": 1}, []),
        (".mcp.json", {"type": "http", "url": "${DOCS_URL}"}, []),
        (".mcp.json", {}, [("error", 3)]),
        (".mcp.json", {"type": "http"}, [("error", 3)]),
        (".mcp.json", {"type": "pipe", "command": "a"}, [("error", 4)]),
        (".mcp.json", {"command": "a", "args": "b"}, [("error", 5)]),
        (".mcp.json", {"command": "a", "env": {"PORT": 1}}, [("error", 6)]),
        (".cursor/mcp.json", {"command": "a", "env": {"PORT": 1}}, []),
        (".mcp.json", {"url": URL}, [("warning", 4)]),
        (".cursor/mcp.json", {"url": URL}, []),
        (".gemini/settings.json", {"httpUrl": URL}, []),
        (".zero/config.json", {"disabled": True}, []),
        (".zero/config.json", {"url": URL}, []),
        (".zero/config.json", {"url": "example.com"}, [("error", 4)]),
        (".zero/config.json", {"url": URL, "env": {"A": "b"}}, [("error", 5)]),
        (".vscode/mcp.json", {"command": "a"}, [("warning", 2)]),
    ],
)
def test_a_server_is_held_to_its_own_agents_rules(project, file, server, expected):
    assert found(project, file, {"mcpServers": {"docs": server}}) == expected


def test_comments_pass_only_where_the_agent_takes_them(project):
    assert found(project, ".vscode/mcp.json", "{\n// none yet\n}") == []
    assert found(project, ".mcp.json", "{\n// none yet\n}") == [("error", 2)]


def test_faults_in_toml_have_their_line(project):
    start = '[mcp_servers.docs]\ncommand = "a"\n'
    assert found(project, ".codex/config.toml", start) == []
    assert found(project, ".codex/config.toml", f'{start}url = "{URL}"\n') == [("error", 3)]
    assert found(project, ".codex/config.toml", f"{start}args = = 1\n") == [("error", 3)]


def test_only_a_plugin_may_leave_out_the_outer_table(project):
    assert found(project, "kit/.mcp.json", {"docs": {"command": "a"}}) == [("warning", 2)]
    assert found(project, "kit/.claude-plugin/plugin.json", {"name": "kit"}) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_encoding_makes_no_difference(project, encoding):
    assert found(project, ".mcp.json", '{"mcpServers":\r\n{"a": 1}}'.encode(encoding)) == [("error", 2)]


def test_an_excerpt_shows_no_value_of_env_or_headers(project):
    project.write(".mcp.json", '{"mcpServers": {"a": {"env": {"PIN": "hush"}, "headers": {"X": "hush"}}}}')
    assert '{"env": {"PIN": "****"}, "headers": {"X": "****"}}' in project.run("doctor").out
