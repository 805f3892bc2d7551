import pytest


def lines(project, root, front):
    project.write(f"{root}/release/SKILL.md", f"---\n{front}\n---\nSteps.\n")
    return project.doctor().lines("invalid-skill")


@pytest.mark.parametrize("root", [".agents/skills", ".claude/skills", ".codex/skills", "skills"])
def test_every_agent_needs_a_description_and_takes_loose_yaml(project, root):
    assert lines(project, root, "name: release\ndescription: Use when: tagging\nargument-hint: [a] [b]") == []
    assert lines(project, root, "name: release") == [1]
    assert lines(project, root, 'name: release\ndescription: ""') == [3]


@pytest.mark.parametrize(
    ("front", "line"),
    [
        ("description: Tags.", 1),
        ("name: Release Notes\ndescription: Tags.", 2),
        ("name: other\ndescription: Tags.", 2),
        ("name: release\ndescription: " + "a" * 1025, 3),
        ('name: release\ndescription: "a "b" c"', 3),
    ],
    ids=range(5),
)
def test_only_a_shared_skill_is_held_to_the_specification(project, front, line):
    assert lines(project, ".claude/skills", front) == []
    assert lines(project, ".agents/skills", front) == [line]


def test_a_skill_that_only_the_user_starts_needs_no_description(project):
    assert lines(project, ".claude/skills", "disable-model-invocation: true") == []


@pytest.mark.parametrize("text", ["# Release\n", "---\nname: release\n", ""])
def test_front_matter_is_needed_where_an_agent_looks(project, text):
    project.write("docs/examples/release/SKILL.md", text)
    assert project.doctor().lines("invalid-skill") == []
    project.write(".claude/skills/release/SKILL.md", text)
    assert project.doctor().lines("invalid-skill") == [1]


def test_the_source_of_a_built_skill_may_have_its_own_form(project):
    assert lines(project, "skills", "summary: Tags.") != []
    assert lines(project, ".agents/skills", "name: release\ndescription: Tags.") == []


def test_a_skill_that_is_not_installed_may_be_in_a_folder_of_any_name(project):
    assert lines(project, "skills", "name: other\ndescription: Tags.") == []
