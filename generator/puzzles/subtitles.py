"""Shift the times in a SubRip or WebVTT file, and change no other byte."""

import re
from collections.abc import Iterator
from typing import NamedTuple

Milliseconds = int

# Latin-1 gives each byte a character of its own, so it carries UTF-8, Windows-1252, GBK and
# every other encoding that keeps ASCII as it is, with no need to know which.
CARRIERS = ("latin-1", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
GAP = r"[ \t\xa0\xc2]*"  # with a no-break space, in any carrier
START = rf"(?:\ufeff|\xef\xbb\xbf)*{GAP}"  # with byte order marks
HOURS = r"(?:([0-9]{1,9}):|(?=[0-5][0-9]:[0-5][0-9]\.[0-9]{3}))"  # WebVTT may leave them out
CLOCK = HOURS + r"([0-5]?[0-9]):([0-5]?[0-9])(?:([,.])([0-9]{1,3}))?"

LINE = re.compile(r"([^\r\n]*)(\r{0,2}\n|\r|\Z)")
TIME = re.compile(CLOCK)
TIMING = re.compile(rf"{START}{CLOCK}{GAP}-->{GAP}{CLOCK}(?![!-~])")
POSITION = re.compile(r"(?:[ \t]+[A-Za-z0-9]+:[!-~]+)*[^!-~]*")  # such as X1:40 X2:600
NUMBER = re.compile(rf"{START}[0-9]+{GAP}")
BLANK = re.compile(START)
NEAR_MISS = re.compile(rf"{START}-?[0-9]+:[0-9].*(?:->|[0-9]:[0-9]+:[0-9])")
# WebVTT can time the words within a cue, as in Never<00:00:01.500> again.
WORD_TIME = re.compile(r"<(?:[0-9]{1,9}:)?[0-5][0-9]:[0-5][0-9]\.[0-9]{3}>")


class Cue(NamedTuple):
    line: int
    start: Milliseconds
    end: Milliseconds


class Shifted(NamedTuple):
    content: bytes
    carrier: str
    cues: list[Cue]  # as they were before the shift
    damaged: list[int]  # the lines that look like timings but can't be read
    clamped: list[int]  # the lines with a time that would have been below zero


def thousandths(digits: str) -> Milliseconds:
    """The digits after a decimal point or comma: 5 is 500, and 05 is 50."""
    return int(digits.ljust(3, "0"))


def amount(text: str) -> Milliseconds:
    """A shift, given in seconds.

    >>> [amount(text) for text in ("2", "1,5", "1.5", "-17,995", "-0,05")]
    [2000, 1500, 1500, -17995, -50]
    """
    match = re.fullmatch(r"([-−+]?)(?=[,.]?[0-9])([0-9]{0,9})(?:[,.]([0-9]{1,3}))?", text.strip())
    if not match:
        allowed = "seconds, with up to 9 digits and 3 decimals, as in 2, 1.5 or -17,995"
        raise ValueError(f"the shift must be {allowed}, not {text[:40]!r}")
    size = int(match[2] or 0) * 1000 + thousandths(match[3] or "")
    return size if match[1] in ("", "+") else -size


def milliseconds(time: re.Match[str]) -> Milliseconds:
    hours, minutes, seconds, _, fraction = time.groups("")
    return ((int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + thousandths(
        fraction
    )


def clock(time: Milliseconds, point: str = ",") -> str:
    """A time as subtitles write it.

    >>> clock(3_599_999 + 1)
    '01:00:00,000'
    """
    seconds, fraction = divmod(time, 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02}:{minutes:02}:{seconds:02}{point}{fraction:03}"


def shift_line(line: str, by: Milliseconds) -> str:
    """A timing line with its two times moved, but not below zero."""

    def moved(time: re.Match[str]) -> str:
        return clock(max(milliseconds(time) + by, 0), point=time[4] or ",")

    return TIME.sub(moved, line, count=2)


def classify(text: str) -> Iterator[tuple[str, str, str]]:
    """Each line's kind, the line and its ending. The kinds that matter are timing and damaged."""
    kind = "blank"
    for match in LINE.finditer(text):
        line, previous = match[1], kind
        bare = WORD_TIME.sub("<>", line)
        if timing := TIMING.match(line):
            quoted = previous in ("timing", "text") and not POSITION.fullmatch(line, timing.end())
            kind = "text" if quoted else "timing"
        elif NEAR_MISS.match(bare) or (previous == "number" and re.search("->|:[0-9]", bare)):
            kind = "damaged"
        elif NUMBER.fullmatch(line) and previous != "timing":
            kind = "number"
        else:
            kind = "blank" if BLANK.fullmatch(line) else "text"
        yield kind, line, match[2]


def shift(content: bytes, by: Milliseconds) -> Shifted:
    """A file with every cue moved. ValueError if it has no timing line."""
    for carrier in CARRIERS:
        if "-->".encode(carrier) in content:
            try:
                shifted = shift_as(carrier, content, by)
            except UnicodeDecodeError:
                continue
            if shifted.cues:
                return shifted
    raise ValueError("there is no timing line, such as 00:00:01,500 --> 00:00:04,000")


def shift_as(carrier: str, content: bytes, by: Milliseconds) -> Shifted:
    whole = len(content) - len(content) % len("0".encode(carrier))  # it may end mid-character
    text = content[:whole].decode(carrier, "surrogatepass")
    lines, cues, damaged = [], [], []
    is_in_cue = False
    for number, (kind, line, ending) in enumerate(classify(text), 1):
        if kind == "timing":
            start, end, *_ = map(milliseconds, TIME.finditer(line))
            cues.append(Cue(number, start, end))
            line = shift_line(line, by)
        elif kind == "damaged":
            damaged.append(number)
        elif is_in_cue:
            line = WORD_TIME.sub(lambda time: shift_line(time[0], by), line)
        # Only an empty line ends a cue. YouTube starts many with a line that is one space.
        is_in_cue = kind == "timing" or (is_in_cue and kind != "damaged" and line != "")
        lines.append(line + ending)
    clamped = [cue.line for cue in cues if min(cue.start, cue.end) + by < 0]
    result = "".join(lines).encode(carrier, "surrogatepass") + content[whole:]
    return Shifted(result, carrier, cues, damaged, clamped)


def warnings(shifted: Shifted) -> Iterator[tuple[int, str]]:
    """What the user should be told, each with its line."""
    for line in shifted.damaged:
        yield line, "this timing line is damaged, so it was copied unshifted"
    if shifted.clamped:
        others = len(shifted.clamped) - 1
        also = f", here and in {others:,} more cue{'s' * (others > 1)}" if others else ""
        yield shifted.clamped[0], f"a time below zero became 00:00:00,000{also}"
