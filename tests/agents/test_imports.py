import pytest
from hypothesis import given
from hypothesis import strategies as st

from trueup.agents import imports, rule_files

TOP = {"claude": "CLAUDE.md", "gemini": "GEMINI.md", "qwen": "QWEN.md", "copilot": "AGENTS.md"}
ALL = "claude gemini qwen copilot"


@pytest.mark.parametrize("agent", TOP)
@pytest.mark.parametrize(
    ("text", "importers"),
    [
        ("@x.md", ALL),
        ("- @x.md", ALL),
        ("> @x.md", ALL),
        ("`a` @./x.md `b`", ALL),
        ("`see @x.md here`", ""),
        ("```\n@x.md\n```", ""),
        ("me@x.md", ""),
        ("~~~\n@x.md\n~~~", "gemini"),
        ("Text\n\n    @x.md", "gemini copilot"),
        ("<!-- @x.md -->", "gemini qwen copilot"),
        ("Text <!-- @x.md -->", "gemini qwen copilot"),
        ("See @x.md.", "claude copilot"),
        ("See @x.md, too", "claude copilot"),
        ("(@x.md)", "copilot"),
        ("**@x.md**", "claude"),
        ("@x.md#part", "claude"),
        ("@X", "claude gemini qwen"),
        ("@../outside.md", ""),
        ("@~/x.md", ""),
    ],
)
def test_what_counts_as_an_import(project, home, loaded, agent, text, importers):
    project.touch("x.md", "X", "../outside.md")
    home.touch("x.md")
    project.write(TOP[agent], f"# Title\n\n{text}\n")
    assert len(loaded(agent)) == 1 + (agent in importers)


@pytest.mark.parametrize(("agent", "levels"), [("claude", 4), ("gemini", 5), ("qwen", 5), ("copilot", 8)])
def test_imports_end_some_levels_down(project, loaded, agent, levels):
    project.write(TOP[agent], "@d/1.md\n")
    for level in range(1, 11):
        project.write(f"d/{level}.md", f"@{level + 1}.md\n")
    assert loaded(agent)[-1] == f"d/{levels}.md"


@pytest.mark.parametrize(("agent", "times"), [("claude", 1), ("gemini", 2), ("qwen", 2), ("copilot", 1)])
def test_a_repeat_and_a_cycle(project, loaded, agent, times):
    project.write(TOP[agent], "@gone.md @a.md @a.md\n")
    project.write("a.md", "@b.md\n")
    project.write("b.md", "@a.md\n")
    assert loaded(agent) == [TOP[agent], *["a.md", "b.md"] * times]


def test_claude_imports_nothing_from_above_the_start_or_the_personal_folder(project, home, loaded):
    project.write("CLAUDE.md", "@AGENTS.md\n")
    project.touch("AGENTS.md")
    home.write(".claude/CLAUDE.md", "@~/style.md @../style.md @tone.md\n")
    home.touch("style.md", ".claude/tone.md")
    assert loaded("claude", "web") == ["../home/.claude/CLAUDE.md", "../home/.claude/tone.md", "CLAUDE.md"]


def test_only_claude_reads_an_escaped_space(project, loaded):
    project.touch("house style.md")
    for name in TOP.values():
        project.write(name, "@house\\ style.md\n")
    assert [agent for agent in TOP if "house style.md" in loaded(agent)] == ["claude"]


def test_copilot_imports_nothing_from_gemini_md(project, loaded):
    project.write("GEMINI.md", "@x.md\n")
    project.touch("x.md")
    assert (loaded("copilot"), loaded("gemini")) == (["GEMINI.md"], ["GEMINI.md", "x.md"])


@pytest.mark.parametrize("agent", TOP)
def test_a_file_outside_the_start_folder(project, loaded, agent):
    project.write(f"web/{TOP[agent]}", "@../x.md\n")
    project.touch("x.md")
    assert ("x.md" in loaded(agent, "web")) == (agent != "claude")


def test_imports_that_multiply_are_bounded(project, loaded):
    project.write("GEMINI.md", "@1.md " * 50)
    for level in range(1, 6):
        project.write(f"{level}.md", f"@{level + 1}.md " * 50)
    assert len(loaded("gemini")) <= 2_000


PIECES = [
    "@",
    "a.md",
    " ",
    "\n",
    "`",
    "~~~",
    "<!--",
    "-->",
    "é",
    "\r",
    "\\",
    "---\n",
    "paths:",
    "- ",
    "[",
    "*",
    "{",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_text_can_be_searched(text):
    for dialect in (imports.CLAUDE, imports.GEMINI, imports.QWEN, imports.COPILOT):
        assert all(text[item.start - 1] == "@" for item in imports.find_imports(text, dialect))
    assert len(imports.without_comments(text)) <= len(text)
    assert all(rule_files.patterns(f"---\npaths:{text}\n---\n", "paths"))
