import pytest

RULES = "# Rules\n\nKeep commits small.\nName things plainly.\n"


def shadowed(project, *arguments):
    return [issue["file"] for issue in project.doctor(*arguments).of("shadowed")]


@pytest.mark.parametrize(
    "name", ["CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md", "AGENTS.override.md", ".xcodeai/AGENTS.md"]
)
def test_another_file_wins(project, name):
    project.write("AGENTS.md", RULES)
    project.write(name, "Plan first.\n")
    assert shadowed(project) == ["AGENTS.md"]


@pytest.mark.parametrize(
    ("text", "is_reported"),
    [
        ("@AGENTS.md\n", False),
        ("Plan first.\n\n@./AGENTS.md\n", False),
        (RULES, False),
        ("First read\n[the rules](AGENTS.md).\n", False),
        ("```\n@AGENTS.md\n```\n", True),
        ("Do not read AGENTS.md.\n", True),
        ("Read specs/AGENTS.md.\n", True),
    ],
)
def test_the_text_may_arrive_in_another_way(project, text, is_reported):
    project.write("AGENTS.md", RULES)
    project.write("CLAUDE.md", text)
    assert bool(shadowed(project)) == is_reported


@pytest.mark.parametrize(
    ("root", "expected"),
    [
        (RULES, ["web/AGENTS.md"]),
        ("The site: web/AGENTS.md\n", []),
        ("Packages have their own AGENTS.md.\n", []),
    ],
)
def test_a_root_bridge_hides_nested_files_that_nothing_points_to(project, root, expected):
    project.write("AGENTS.md", root)
    project.write("CLAUDE.md", "@AGENTS.md\n")
    project.write("web/AGENTS.md", "Use hooks.\n")
    assert shadowed(project) == expected


def test_private_files_make_no_difference(project):
    project.write("AGENTS.md", RULES)
    project.write(".gitignore", "CLAUDE.local.md\n")
    project.touch("CLAUDE.local.md", "../CLAUDE.md", "web/AGENTS.md")
    assert shadowed(project, "--agent", "claude") == []


def test_another_agents_file_is_not_missed(project):
    project.write("AGENTS.md", RULES)
    project.touch("CLAUDE.md")
    assert shadowed(project, "--agent", "opencode") == []
    project.touch("ZERO.md")
    assert shadowed(project, "--agent", "zero") == ["ZERO.md"]


def test_an_agents_md_that_only_points_at_the_winner_loses_nothing(project):
    project.write("AGENTS.md", "See CLAUDE.md.\n")
    project.write("CLAUDE.md", RULES)
    assert shadowed(project) == []


def test_a_file_that_hides_many_is_reported_once(project):
    project.write("CLAUDE.md", RULES)
    for name in "abcd":
        project.write(f"{name}/AGENTS.md", "Use hooks.\n")
    assert shadowed(project) == ["CLAUDE.md"]
