"""Subtitles before and after a shift, with a tool that shifts the reader's own file.

Fields: the shift in `milliseconds`, the `count` of cues, and the `cues` in the window.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated

from generator.exhibits import Data, File, InputError, Limit, Problem, Start, about
from generator.puzzles import subtitles
from generator.puzzles.subtitles import Shifted, classify, clock
from generator.text import decode

EXAMPLE = '''\
shift = "-17,995"
srt = """
1
00:00:18,994 --> 00:00:24,594
Is this the way to the station?
"""
'''


def exhibit(
    shift: Annotated[str | int | float, about('Seconds later, as in 1.5, or earlier: "-17,995"')],
    file: Annotated[File | None, about("A SubRip or WebVTT file")] = None,
    srt: Annotated[str, about("The subtitles themselves, in place of a file")] = "",
    start: Start = 1,
    limit: Limit = 10,
) -> Data:
    if bool(file) == bool(srt):
        raise InputError('give either file = "NAME.srt", or the subtitles themselves as srt')
    by = subtitles.amount(str(shift))
    name = file.name if file else ""
    try:
        shifted = subtitles.shift(file.content if file else srt.encode(), by)
    except ValueError as error:
        raise InputError(Problem(str(error), name)) from error

    def cues() -> Iterator[Data]:
        lines = list(classify(_readable(shifted)))
        for cue in shifted.cues[start - 1 :][:limit]:
            before = [cue.start, cue.end]
            after = [max(time + by, 0) for time in before]
            below = (lines[i] for i in range(cue.line, len(lines)))
            words = takewhile(lambda line: line[0] == "text", below)
            yield {
                "text": "\n".join(line for _, line, _ in words),
                "before": map(clock, before),
                "after": map(clock, after),
                "before_ms": before,
                "after_ms": after,
            }

    return {
        "milliseconds": by,
        "seconds": f"{by / 1000:.3f}".rstrip("0").rstrip("."),
        "count": len(shifted.cues),
        "start": start,
        "cues": cues,
        "problems": lambda: (
            Problem(message, name, line, "warning")
            if file
            else Problem(f"line {line} of srt: {message}", severity="warning")
            for line, message in subtitles.warnings(shifted)
        ),
    }


def _readable(shifted: Shifted) -> str:
    """The text to show. Shifting needs no encoding, but showing does, so here it is guessed."""
    if shifted.carrier != "latin-1":
        return shifted.content.decode(shifted.carrier, "replace")
    content = shifted.content.replace(b"\r\r\n", b"\n")
    try:
        return decode(content, [])
    except InputError:
        return content.decode("utf-8", "replace")


def review(data: Data) -> list[Problem]:
    return list(data["problems"])


def text(data: Data) -> str:
    cues = (
        "before {} --> {}\nafter  {} --> {}\n{}".format(*cue["before"], *cue["after"], cue["text"])
        for cue in data["cues"]
    )
    summary = f"{len(data['cues'])} of {data['count']} cues, shifted by {data['seconds']} s"
    return "\n\n".join([*cues, summary])


def csv(data: Data) -> Iterator[list[str]]:
    yield ["start before", "end before", "start after", "end after", "text"]
    for cue in data["cues"]:
        yield [*cue["before"], *cue["after"], cue["text"]]
