import pytest


def test_a_file_that_is_not_text_is_named_and_the_rest_is_checked(folder):
    folder.write("web/AGENTS.md", b"PK\x03\x04\x00\x00\x08\x00\xff\xfe\x00\x91")
    folder.write("AGENTS.md", "Read [this](gone.md).\n")
    found = folder.doctor()
    (issue,) = found.of("unreadable-file")
    assert (issue["file"], issue["severity"], found.lines("dead-link")) == ("web/AGENTS.md", "error", [1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_unicode_encoding_is_read(folder, encoding):
    folder.write("AGENTS.md", "# Café\r\nRead [this](gone.md).\r\n".encode(encoding))
    assert folder.doctor().alarms == [("dead-link", 2)]


@pytest.mark.parametrize("target", ["nowhere.md", "AGENTS.md"])
def test_a_link_that_leads_to_no_file_is_reported(folder, target):
    folder.link("AGENTS.md", target)
    assert [issue["file"] for issue in folder.doctor()["issues"]] == ["AGENTS.md"]
