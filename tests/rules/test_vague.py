import pytest


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("- Follow best practices.", [1]),
        ("# Rules\n\n1. Write clean, readable code", [3]),
        ("Be careful.", [1]),
        ("- Use good judgment.", [1]),
        ("- Be careful with time zones: store UTC.", []),
        ("- Follow the practices in the team's handbook.", []),
        ("## Best practices", []),
        ("```\nWrite clean code.\n```", []),
    ],
)
def test_guidance_that_says_nothing_is_noted_and_never_alarms(folder, text, lines):
    folder.write("AGENTS.md", text + "\n")
    found = folder.doctor()
    assert (found.lines("vague"), found["status"]) == (lines, "healthy")
