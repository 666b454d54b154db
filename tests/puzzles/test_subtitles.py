import os
import re
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles.subtitles import amount, clock, shift

from support import cli, data, posix_only, spawn

CUE = "1\n00:00:18,994 --> 00:00:24,594\n{}\n"
MOVED = "1\n00:00:00,999 --> 00:00:06,599\n{}\n"
WORDS = {"cp1252": "£2 café…", "gbk": "字幕", "shift_jis": "字幕表"}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *WORDS]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("skip", [0, 2], ids=["numbered", "unnumbered"])
def test_keeps_the_encoding_and_line_ends(encoding, ending, skip):
    words = WORDS.get(encoding, "£2 字幕 🎲 \u0a0d\u2028")
    before, after = (
        text[skip:].format(words).replace("\n", ending).encode(encoding) for text in (CUE, MOVED)
    )
    shifted = shift(before, -17_995)
    assert (shifted.content, shifted.damaged, shifted.clamped) == (after, [], [])


@pytest.mark.parametrize(
    ("before", "by", "after"),
    [
        ("00:00:01.500 --> 00:00:02.000", "1", "00:00:02.500 --> 00:00:03.000"),
        ("0:0:1,5-->0:0:2,05", "1,5", "00:00:03,000-->00:00:03,550"),
        (" 0:0:1  -->\t0:0:2 ", "+.5", " 00:00:01,500  -->\t00:00:02,500 "),
        ("0:0:1\xa0-->\xa00:0:2", "1", "00:00:02,000\xa0-->\xa000:00:03,000"),
        ("0:0:1,0 --> 0:0:2,0 X1:40 X2:600", "1", "00:00:02,000 --> 00:00:03,000 X1:40 X2:600"),
        ("00:59:59,999 --> 123:00:00,000", "0,001", "01:00:00,000 --> 123:00:00,001"),
        ("00:00:01,000 --> 00:00:02,000", "-0,5", "00:00:00,500 --> 00:00:01,500"),
    ],
)
def test_reads_times_as_people_write_them(before, by, after):
    assert cli("srt-shift", by, stdin=f"1\n{before}\nHi") == (0, f"1\n{after}\nHi", "")


def test_leaves_numbers_blank_lines_and_times_in_the_text_alone():
    text = (
        "9\n{0} --> {0}\nAt 00:00:05,000\n\n00:00:05,000\n"
        "See 00:00:05,000 --> 00:00:06,000\n00:00:05,000 --> 00:00:06,000 is the form\n"
        "left --> right\n3\n{0} --> {0}\n12\n10:30, then\n\n\n{0} --> {0}\n"
    )
    result = cli("srt-shift", 1, stdin=text.format("00:00:01,000"))
    assert result == (0, text.format("00:00:02,000"), "")


@pytest.mark.parametrize(
    "line",
    [
        "00:00:01,000 -> 00:00:02,000",
        "00:00:01,000 – 00:00:02,000",
        "00:00:01,000 -->",
        "00:61:01,000 --> 00:62:02,000",
        "00:00:01,000 --> 00:00:02,0000",
        "00:00:01,000 --> 00:00:02,0x0",
        "OO:00:01,000 --> 00:00:02,000",
        "-00:00:01,000 --> 00:00:02,000",
    ],
)
def test_copies_a_damaged_line_with_a_warning(line):
    tail = f"Hi\n\n2\n{line}\nBye"
    status, out, err = cli("srt-shift", "-17,995", stdin=CUE.format(tail))
    assert (status, out) == (0, MOVED.format(tail))
    assert err == "<stdin>:6: warning: this timing line is damaged, so it was copied unshifted\n"


def test_a_time_below_zero_becomes_zero_with_one_warning():
    status, out, err = cli("srt-shift", -20, stdin=CUE.format("Hi\n") * 3)
    assert (status, out.count("00:00:00,000 --> 00:00:04,594")) == (0, 3)
    assert err.startswith("<stdin>:2: warning: a time below zero")
    assert err.endswith("2 more cues\n")


@pytest.mark.parametrize("text", ["", "Only words --> here\n"])
def test_no_timing_line_is_an_error_that_writes_nothing(text, tmp_path):
    status, out, err = cli("srt-shift", 1, "-o", tmp_path / "out.srt", stdin=text)
    assert (status, out, os.listdir(tmp_path)) == (1, "", [])
    assert "error: there is no timing line" in err


@pytest.mark.parametrize("by", ["", "x", "1,2345", "-1,2,3", "1e3", "1:30", "9" * 10, "٣"])
def test_refuses_a_bad_shift(by):
    status, _, err = cli("srt-shift", by)
    assert (status, err.count("\n")) == (2, 1)
    assert "up to 9 digits and 3 decimals" in err


def test_the_fraction_is_decimal():
    assert [amount(text) for text in ("1,5", "1.50", "1,005", "−1")] == [1500, 1500, 1005, -1000]


@posix_only
def test_replaces_its_input_through_a_link_and_keeps_its_mode(tmp_path):
    file, link = tmp_path / "film.srt", tmp_path / "link.srt"
    file.write_text(CUE.format("Hi"))
    file.chmod(0o640)
    link.symlink_to(file)
    assert cli("srt-shift", "-17,995", "-o", link, link) == (0, "", "")
    assert (file.read_text(), file.stat().st_mode & 0o777) == (MOVED.format("Hi"), 0o640)
    assert link.is_symlink()


def test_a_failed_write_leaves_the_input_as_it_was(tmp_path):
    file = tmp_path / "film.srt"
    file.write_text(CUE.format("Hi"))
    with mock.patch("os.fsync", side_effect=OSError(28, "No space left on device")):
        status, _, err = cli("srt-shift", 1, file, "-o", file)
    assert (status, file.read_text(), os.listdir(tmp_path)) == (1, CUE.format("Hi"), ["film.srt"])
    assert "No space left" in err


def test_a_pipe_carries_bytes_whatever_the_terminal():
    before, after = (text.format("字幕").encode("utf-16") + b"\x00" for text in (CUE, MOVED))
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert spawn("srt-shift", "-17,995", input=before, env=env).stdout == after


times = st.integers(0, 10**9).map(clock)
cues = st.builds("{}\n{} --> {}\n{}\n\n".format, st.integers(0, 99), times, times, st.text())


@given(st.lists(cues, min_size=1), st.integers(0, 10**10), st.sampled_from(ENCODINGS))
def test_forward_and_back_gives_the_same_bytes(cues, by, encoding):
    before = "".join(cues).encode(encoding, "replace")
    forward = shift(before, by)
    assert len(forward.cues) == len(cues)
    assert shift(forward.content, -by).content == before


pieces = [b"00:00:01,000", b"1:2:3", b" --> ", b"\n", b"\r", b"7", b"\n0:0:1 --> 0:0:2\n"]


@given(st.lists(st.binary(max_size=8) | st.sampled_from(pieces)).map(b"".join), st.integers())
def test_arbitrary_bytes_are_refused_or_change_only_in_their_times(content, by):
    try:
        result = shift(content, by).content
    except ValueError as error:
        assert "no timing line" in str(error)
    else:
        assert re.sub(rb"[0-9,]", b"", result) == re.sub(rb"[0-9,]", b"", content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_exhibit_shows_cues_before_and_after(encoding, tmp_path):
    file = tmp_path / "film.srt"
    file.write_text(CUE.format("One\n") + CUE.format("£2,\nplease"), encoding, newline="\r\n")
    result = data("subtitles", f"file={file}", "shift=-17,995", "start=2")
    (cue,) = result["cues"]
    assert (result["count"], cue["text"]) == (2, "£2,\nplease")
    assert (cue["before"][0], cue["after"][0]) == ("00:00:18,994", "00:00:00,999")


@pytest.mark.parametrize(("by", "expected"), [("1,500", 1500), ("1.5", 1500), ("10", 10_000)])
def test_the_exhibit_reads_a_shift_as_the_command_does(by, expected):
    assert data("subtitles", f"srt={CUE}", f"shift={by}")["milliseconds"] == expected


def test_shifts_webvtt_times_that_have_no_hours():
    shifted = shift(b"WEBVTT\n\nintro\n00:01.000 --> 59:59.500 align:start\nAt 00:02.000\n", 1500)
    timing = b"00:00:02.500 --> 01:00:01.000 align:start"
    assert shifted.content == b"WEBVTT\n\nintro\n" + timing + b"\nAt 00:02.000\n"
    assert shifted.damaged == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_shifts_the_times_within_a_webvtt_cue_and_no_others(encoding):
    text = (
        "WEBVTT\n\n00:00:0{0}.000 --> 00:00:0{0}.900\n \n"
        "10:30<00:00:0{0}.200><c> is</c><00:00:0{0}.400>\nAt 00:00:01.500 <00:00:01.5>\n\n"
        "NOTE <00:00:01.500>\n\n00:00:01.000 -> 00:00:02.000\nLeft<00:00:01.500> alone\n"
    )
    shifted = shift(text.format(1).encode(encoding), 2000)
    assert (shifted.content.decode(encoding), shifted.damaged) == (text.format(3), [10])


def test_the_command_and_the_exhibit_shift_the_times_within_a_cue():
    text, moved = "00:01.000 --> 00:03.000\nNever<00:01.500> again", "Never<00:00:02.500> again"
    assert cli("srt-shift", 1, stdin=text).out.endswith(moved)
    assert data("subtitles", f"srt={text}", "shift=1")["cues"][0]["text"] == moved
