import pytest


@pytest.mark.parametrize(
    "file",
    [
        *("AGENTS.md", "AGENTS.override.md", "agents.md", ".agents.md", ".xcodeai/AGENTS.md", "ZERO.md"),
        *("CLAUDE.md", ".claude/rules/style.md", "GEMINI.md", "QWEN.md", "web/AGENTS.md"),
        *(".github/copilot-instructions.md", ".cursorrules", ".cursor/rules/style.mdc"),
    ],
)
def test_an_instruction_file_of_any_kind_is_enough(folder, file):
    folder.write(file, "Prices are whole cents.\n")
    assert folder.doctor().of("missing-instructions") == []


@pytest.mark.parametrize("file", ["README.md", "docs/agents.md", "vendor/kit/AGENTS.md"])
def test_other_files_are_not_the_projects_instructions(folder, file):
    folder.write(file, "Prices are whole cents.\n")
    (issue,) = folder.doctor().of("missing-instructions")
    assert (issue["severity"], issue["file"], issue["line"], issue["column"]) == ("error", None, None, None)


def test_a_subfolder_is_served_by_the_file_above_it(project):
    project.touch("AGENTS.md", "web/index.js")
    assert project.doctor("web").of("missing-instructions") == []
