import pytest


@pytest.mark.parametrize("line", ["@docs/style.md", "See @docs/style.md.", "- **@./docs/style.md**"])
def test_an_import_needs_its_file(project, line):
    project.write("CLAUDE.md", f"# Rules\n{line}\n")
    (issue,) = project.doctor().of("dead-import")
    assert (issue["line"], issue["column"]) == (2, line.index("@") + 2)
    project.write("docs/style.md", "Be brief.\n")
    assert project.doctor().alarms == []


@pytest.mark.parametrize(
    "line",
    [
        "Use @scope/package and @scope/chart.js.",
        "Ask @someone or @some.one.",
        "Write to team@example.md or @example.com.",
        "Mark it with @pytest.mark.slow.",
        "Read @ours/kit/README.md.",
        "`@gone.md`",
        "```\n@gone.md\n```",
        "<!-- @gone.md -->",
        "@~/mine.md",
        "@../sibling/AGENTS.md",
        "@private.md",
        "Name a file like @docs/topic.md.",
        "@docs/<topic>.md",
    ],
)
def test_what_only_looks_like_a_dead_import(project, line):
    project.write("package.json", {"dependencies": {"@ours/kit": "1"}})
    project.write(".gitignore", "private.md\n")
    project.write("CLAUDE.md", f"{line}\n")
    assert project.doctor().of("dead-import") == []


def test_imported_files_are_checked_in_turn(project):
    project.write("CLAUDE.md", "@docs/a.md\n")
    project.write("docs/a.md", "@../CLAUDE.md\n@b.md\n")
    assert [(issue["file"], issue["line"]) for issue in project.doctor().of("dead-import")] == [
        ("docs/a.md", 2)
    ]


def test_a_path_from_the_root_imports_nothing(project):
    project.touch("docs/a.md")
    project.write("web/CLAUDE.md", "@docs/a.md\n\nThe layout is in @docs/a.md too.\n")
    (issue,) = project.doctor().of("dead-import")
    assert (issue["line"], issue["fix"]["replacement"]) == (1, "../docs/a.md")


def test_a_folder_written_from_the_root_imports_nothing(diagnose):
    assert diagnose("@./lib\n\n@./docs", {"lib/a.py": ""}, file="lib/CLAUDE.md").lines("dead-import") == [3]
