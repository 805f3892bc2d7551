import pytest


@pytest.fixture
def npm_project(project):
    project.write("AGENTS.md", "Be brief.\n")
    project.write("package.json", {})
    project.write("package-lock.json", {})
    return project


def test_the_personal_file_is_named(npm_project, home):
    home.write(".codex/AGENTS.md", "Always use pnpm.\n")
    (issue,) = npm_project.doctor().of("global-conflict")
    assert issue["message"] == "~/.codex/AGENTS.md says to use pnpm, but this project uses npm"
    assert issue["file"] is None


@pytest.mark.parametrize(
    ("text", "conflicts"),
    [
        ("- Prefer `yarn` over npm", True),
        ("Never use npm.", True),
        ("Use bun, not npm.", True),
        ("Always use npm.", False),
        ("Never use pnpm.", False),
        ("Don't use yarn.", False),
        ("Use pnpm or npm.", False),
        ("Use pnpm unless the project has another lock file.", False),
        ("For new projects use pnpm.", False),
        ("Use bundlers sparingly.", False),
        ("Always use uv.", False),
    ],
)
def test_only_a_flat_order_conflicts(npm_project, home, text, conflicts):
    home.write(".claude/CLAUDE.md", f"{text}\n")
    assert len(npm_project.doctor().of("global-conflict")) == conflicts


def test_python_managers_conflict_too(project, home):
    project.write("AGENTS.md", "Be brief.\n")
    project.write("pyproject.toml", "[tool.poetry]\n")
    project.write("poetry.lock")
    home.write(".gemini/GEMINI.md", "Always use uv.\n")
    assert len(project.doctor().of("global-conflict")) == 1
    assert project.doctor("--agent", "codex").of("global-conflict") == []
