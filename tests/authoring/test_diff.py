import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from trueup.authoring.diff import unified_diff


def patched(project, name, before, patch, *flags):
    path = project.root / name
    path.unlink(missing_ok=True)
    if before is not None:
        project.write(name, before)
    command = ["git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", *flags]
    subprocess.run(command, input=patch, cwd=project.root, check=True, capture_output=True)
    return path.read_bytes()


@pytest.mark.parametrize("name", ["AGENTS.md", "my docs/AGENTS.md", "zoë/AGENTS.md"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, b"new\n"),
        (b"", b"new\n"),
        (b"a\r\nb\r\nc\r\n", b"a\r\nB\r\nc\r\n"),
        (b"\xef\xbb\xbfa\nb", b"\xef\xbb\xbfA\nb"),
        (b"a\nb", b"a\nb\nc"),
        (b"a\rb\r", b"a\rB\r"),
        ("a\nb\nc\n".encode("utf-16"), "a\nB\nc\n".encode("utf-16")),
    ],
)
def test_git_applies_the_patch(project, name, before, after):
    assert patched(project, name, before, unified_diff(name, before, after)) == after


FILES = st.lists(st.sampled_from([b"a\n", b"b\n", b"c\r\n", b"\n", b"-- d\n", b"e"]), max_size=30).map(
    b"".join
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(FILES, FILES)
def test_git_applies_any_patch(project, before, after):
    patch = unified_diff("f", before, after)
    assert (patched(project, "f", before, patch) if patch else before) == after


def test_a_name_with_special_bytes_is_quoted():
    assert unified_diff('a"\tb', b"1\n", b"2\n").startswith(b'--- "a/a\\042\\011b"\n')


def is_secret(line):
    return b"secret" in line


def test_context_stops_short_of_a_withheld_line(project):
    before = b"top\nsecret\nold\nplain\nsecret\nold\nplain\nend\n"
    after = before.replace(b"old", b"new")
    patch = unified_diff("f", before, after, withhold=is_secret)
    assert b"secret" not in patch
    assert b"secret" in unified_diff("f", before, after)
    assert patched(project, "f", before, patch) == after


def test_a_withheld_line_just_after_the_change_needs_unidiff_zero(project):
    before, after = b"top\nold\nsecret\n", b"top\nnew\nsecret\n"
    patch = unified_diff("f", before, after, withhold=is_secret)
    assert b"secret" not in patch
    assert patched(project, "f", before, patch, "--unidiff-zero") == after
