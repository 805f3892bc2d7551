from trueup.agents import AGENTS


def test_the_table_has_a_row_a_file_and_the_reasons(project):
    project.touch("AGENTS.md", "CLAUDE.md")
    lines = project.run("context").out.splitlines()
    assert lines[0].split() == list(AGENTS)
    assert lines[1].split()[:4] == ["AGENTS.md", "loaded", "skipped", "-"]
    assert "AGENTS.md: CLAUDE.md is read instead (claude)" in lines


def test_one_agent_shows_its_order_its_cut_and_its_budget(project, home):
    home.touch(".codex/AGENTS.md")
    project.write("AGENTS.md", "1234567\n" * 5000)
    lines = project.run("context", "--agent", "codex").out.splitlines()
    assert lines[1].split()[:3] == ["1.", "~/.codex/AGENTS.md", "user"]
    assert lines[2].endswith("cut at line 4097")
    assert lines[3].endswith("0 of the project's 32,768 bytes are left.")


def test_json(project):
    project.write("AGENTS.md", "Be brief.\n")
    document = project.run("context", "--agent", "codex", "--json").json()
    (agent,) = document["agents"]
    assert (document["schema"], agent["agent"], agent["tokens"]) == (1, "codex", 3)
    expected = {"path": str(project.root / "AGENTS.md"), "scope": "project", "bytes": 10, "truncated": False}
    assert agent["files"][0].items() >= expected.items()


def test_print_masks_credentials_and_escapes_controls(project):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"
    project.write("AGENTS.md", f"One\ttwo\x1b[2J\r\n{token}\r\n")
    out = project.run("context", "--agent", "codex", "--print").out
    assert out.startswith("One\ttwo\\x1b[2J\n")
    assert token[8:] not in out


def test_wrong_usage_and_a_missing_folder(project):
    assert project.run("context", "--print").code == 2
    assert project.run("context", "--agent", "nobody").code == 2
    assert project.run("context", "gone").code == 1
    assert project.run("context").out == "No agent finds an instruction file here.\n"


def test_print_masks_a_credential_that_the_cut_halves(project, home):
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"
    home.write(".codex/config.toml", "project_doc_max_bytes = 34\n")
    project.write("AGENTS.md", f"Use {token}\n")
    out = project.run("context", "--agent", "codex", "--print").out
    assert (out[:4], len(out)) == ("Use ", 35)
    assert token[8:20] not in out


def test_the_configuration_chooses_the_agents_unless_a_flag_does(project):
    project.touch("AGENTS.md")
    project.write("trueup.toml", 'agents = ["zero", "codex"]')
    assert project.run("context").out.splitlines()[0].split() == ["zero", "codex"]
    assert project.run("context", "--agent", "qwen", "--json").json()["agents"][0]["agent"] == "qwen"
