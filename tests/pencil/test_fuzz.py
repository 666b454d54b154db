"""Valid files and links, damaged at random. Each is read or refused, and none is a crash."""

import json
from collections import Counter
from random import Random

import pytest

from generator.pencil.formats import lzstring

from puzzle_forms import GRID, NON, SOLVED, across_lite, fpuzzle, ipuz, proved

PAIR, ROW = ["R1C1", "R1C2"], ["R3C2", "R3C1", "R4C1"]
SHAPE = {"cells": PAIR, "value": "x", "baseC": "#FFA0A0", "width": 0.5, "height": 0.4, "angle": 45}
LINK = fpuzzle(
    title="T",
    solution=[*map(int, SOLVED)],
    cells={1: {"c": 2}, 2: {"region": 1}},
    thermometer=[{"lines": [ROW]}],
    whispers=[{"lines": [["R2C2", "R2C3"]], "value": "3"}],
    arrow=[{"cells": ["R1C3"], "lines": [["R1C3", "R1C2", "R1C1"]]}],
    killercage=[{"cells": PAIR, "value": "3"}],
    difference=[{"cells": PAIR}],
    clone=[{"cells": ["R1C1"], "cloneCells": ["R4C4"]}],
    quadruple=[{"cells": [*PAIR, "R2C1", "R2C2"], "values": [1, 2]}],
    littlekillersum=[{"cell": "R0C3", "direction": "DL", "value": "5"}],
    sandwichsum=[{"cell": "R1C0", "value": "5"}],
    maximum=[{"cell": "R1C4"}],
    circle=[SHAPE],
    text=[{"cells": PAIR, "value": "<", "size": 1, "fontC": "#000000"}],
    line=[{"lines": [ROW], "outlineC": "#60C060", "width": 0.3}],
    cage=[{"cells": ROW, "value": "?"}],
)
ODD = [
    None,
    True,
    0,
    -1,
    7,
    1e99,
    "",
    "R0C0",
    "R9C9",
    "R2C2",
    "#",
    "12",
    "²",
    [],
    [[]],
    {},
    [{}],
    PAIR,
]


def changed(value, random):
    """JSON with one part of it replaced, dropped or doubled."""
    if not (isinstance(value, dict | list) and value) or random.random() < 0.08:
        return random.choice(ODD)
    copy = value.copy()
    key = random.choice([*value] if isinstance(value, dict) else range(len(value)))
    if (dice := random.random()) < 0.08:
        del copy[key]
    elif dice < 0.16 and isinstance(copy, list):
        copy.insert(key, copy[key])
    else:
        copy[key] = changed(copy[key], random)
    return copy


def damaged(data, random):
    start = random.randrange(len(data))
    new = random.choice(
        [b"", data[start : start + 9] * 2, bytes([random.randrange(128)]), b"\n", b"9"]
    )
    return data[:start] + new + data[start + random.choice((0, 1, 1, 5, 999)) :]


def link(random):
    puzzle = json.loads(lzstring.unpack(LINK.partition("=")[2]))
    text = json.dumps(changed(puzzle, random))
    return "https://f-puzzles.com/?load=" + lzstring.pack(text)


FORMS = {
    "link": link,
    "packing": lambda random: damaged(LINK.encode(), random),
    "ipuz": lambda random: json.dumps(
        changed(json.loads(ipuz(styles={"a": {"barred": "T"}})), random)
    ),
    "non": lambda random: damaged(NON.encode(), random),
    "puz": lambda random: damaged(across_lite() + b"\r\n" * 9, random),
    "csv": lambda random: damaged(f"title,puzzle,solution\nA,{GRID},{SOLVED}\n".encode(), random),
    "sdk": lambda random: damaged(b"#AAnn\n1-|--\n-4|-2\n-----\n-1|4-\n--|2-\n", random),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [60, pytest.param(1000, marks=pytest.mark.slow)])
def test_damage_gives_a_puzzle_or_a_message(form, count, tmp_path):
    random, outcomes = Random(f"{form}{count}"), Counter()
    for _ in range(count):
        answers, said = proved(tmp_path, content := FORMS[form](random))
        assert answers and " failed with " not in said, content
        for answer in answers:
            assert answer["solution"] or ": error: " in said, content
            outcomes[bool(answer["solution"])] += 1
    assert outcomes[False] and (outcomes[True] or form == "packing")
