import pytest

MIB = 1024 * 1024


@pytest.mark.parametrize(
    ("file", "content", "limit"),
    [
        ("web/AGENTS.md", "\n" * (MIB + 1), "1 MiB"),
        ("package.json", "{}" + " " * 8 * MIB, "8 MiB"),
        ("package.json", '{"a":' * 101 + "1" + "}" * 101, "100"),
    ],
    ids=["long-instructions", "long-manifest", "deep-manifest"],
)
def test_the_file_and_the_limit_are_named_and_the_rest_is_checked(folder, file, content, limit):
    folder.write(file, content)
    folder.write("AGENTS.md", "Read [this](gone.md).\n")
    found = folder.doctor()
    (issue,) = found.of("over-limit")
    assert (issue["file"], issue["severity"]) == (file, "error")
    assert limit in issue["message"]
    assert (found.lines("dead-link"), found.of("broken-manifest")) == ([1], [])


def test_a_manifest_at_the_limit_is_read(folder):
    folder.write("package.json", '{"a":' * 100 + "1" + "}" * 100)
    folder.touch("AGENTS.md")
    assert folder.doctor().alarms == []
