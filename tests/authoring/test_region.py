import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trueup.authoring import region
from trueup.authoring.region import END, START
from trueup.model.errors import BadContent
from trueup.syntax.decoding import decode

BODY = "## Commands\n\n- Test: `make test`"
REGION = f"{START}\n\n{BODY}\n\n{END}"


def updated(data, body=BODY):
    return region.updated(decode(data if isinstance(data, bytes) else data.encode()), body)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_the_region_alone_changes_and_takes_the_style_of_the_file(mark, encoding, newline):
    def saved(middle):
        return mark + f"# Café\n\n{middle}\n\nNo last newline".replace("\n", newline).encode(encoding)

    assert updated(saved(f"{START}\nstale\n{END}")) == saved(REGION)


def test_a_character_that_the_encoding_lacks_becomes_a_reference():
    assert b"&#8594;" in updated("Café\n".encode("cp1252"), "a → b")


@pytest.mark.parametrize(("text", "gap"), [("", ""), ("Notes", "\n\n"), ("Notes\n", "\n"), ("Notes\n\n", "")])
def test_with_no_markers_the_region_is_appended(text, gap):
    assert updated(text).decode() == f"{text}{gap}{REGION}\n"


def test_an_adao_region_keeps_its_markers():
    text = "<!-- adao:start -->\nold\n<!-- adao:end -->\n"
    assert updated(text).decode() == f"<!-- adao:start -->\n\n{BODY}\n\n<!-- adao:end -->\n"


@pytest.mark.parametrize(
    "text",
    [f"Use `{START}` and `{END}`.\n", f"```md\n{START}\nx\n{END}\n```\n", f"- a\n\n  ~~~\n  {END}\n  ~~~\n"],
)
def test_markers_in_code_are_text(text):
    assert updated(text).decode() == f"{text}\n{REGION}\n"


@pytest.mark.parametrize("fence", ["```", "~~~~"])
def test_a_fence_left_open_is_closed_before_the_region(fence):
    assert updated(f"{fence}sh\nmake").decode() == f"{fence}sh\nmake\n{fence}\n\n{REGION}\n"


@pytest.mark.parametrize(
    ("markers", "fault"),
    [
        ([START], r"start marker stands alone \(line 2: "),
        ([END], r"end marker stands alone \(line 2: "),
        ([END, START], r"reversed \(line 2: trueup:end, line 3: trueup:start\)"),
        ([START, END, START, END], r"doubled \(line 2.*line 5"),
        ([START, START, END], r"doubled \(line 2.*line 4"),
        (["<!-- adao:start -->", END], "do not match"),
    ],
)
def test_bad_markers_are_refused_with_their_lines(markers, fault):
    with pytest.raises(BadContent, match=fault):
        updated("\n".join(["# Notes", *markers]))


MARKUP = [
    b"\n",
    b"\r\n",
    b"\r",
    b"```",
    b"~~~",
    b"`",
    b"    ",
    b"- ",
    b"> ",
    b"<!--",
    b"-->",
    b"---",
    b"<pre>",
]
PIECES = st.sampled_from([*MARKUP, "é→".encode()]) | st.binary(max_size=4).map(
    lambda b: b.replace(b"\0", b"")
)
SURROUNDINGS = st.lists(PIECES, max_size=20).map(lambda pieces: b"# \n" + b"".join(pieces))


@given(SURROUNDINGS)
def test_appending_keeps_any_bytes_and_a_second_time_changes_nothing(before):
    once = updated(before)
    assert once.startswith(before)
    assert b"`make test`" in once
    assert updated(once) == once


@given(SURROUNDINGS, SURROUNDINGS)
def test_updating_keeps_any_bytes_and_a_second_time_changes_nothing(above, below):
    # Appending first puts the markers where no fence in `above` can hide them.
    stale = updated(above, "stale") + below
    head, tail = stale.partition(START.encode())[0], stale.rpartition(END.encode())[2]
    once = updated(stale)
    assert once.startswith(head + START.encode())
    assert once.endswith(END.encode() + tail)
    assert once[len(head) : -len(tail)].replace(b"\r\n", b"\n").replace(b"\r", b"\n") == REGION.encode()
    assert updated(once) == once
