import pytest

FULL = "Prices are kept in whole cents.\n" * 1024


@pytest.mark.parametrize(
    ("content", "severities"),
    [
        (FULL, []),
        (FULL + "x", ["warning"]),
        (FULL.replace("P", "É"), ["warning"]),
        (FULL.encode("utf-16"), []),
    ],
    ids=["at-the-limit", "one-over", "bytes-not-characters", "utf-16"],
)
def test_the_limit_is_32_kib(folder, content, severities):
    folder.write("AGENTS.md", content)
    assert [issue["severity"] for issue in folder.doctor().of("oversized")] == severities
