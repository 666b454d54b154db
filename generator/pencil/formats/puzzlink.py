"""Links to puzz.link and its mirrors, which hold a whole puzzle: `?GENRE/WIDTH/HEIGHT/DATA`.

The format is defined by the source of pzprjs, https://github.com/robx/pzprjs.
"""

import re
from urllib.parse import unquote

from generator.errors import InputError
from generator.pencil.board import Board
from generator.pencil.formats import puzzlink_codes as codes
from generator.pencil.formats.puzzlink_genres import GENRES, Given, Reading
from generator.pencil.formats.record import Record

HOSTS = r"(?:www\.)?(?:puzz\.link|pzv\.jp|pzplus\.tck\.mn|pzprxs\.vercel\.app)"
# Anyone may host a copy, so elsewhere a link is known by its page and its query.
MIRROR = r"[\w.:-]+/(?:[\w.~-]+/)*p(?:\.html)?\?(?:\w+=\w+&)*[\w-]+(?:/|%2F)"
LINK = re.compile(rf"(?:(?:https?:)?//)?(?:{HOSTS}/|{MIRROR})", re.IGNORECASE)
# Keys may come before the puzzle, as in `type=editor&`. Social sites add an `=` and keys after it.
QUERY = re.compile(
    r"(?:\w+=\w*&)*(?P<genre>[^/&]*)(?:/v:(?P<variant>[^/&]*))?(?:/(?P<flags>[A-Za-z]+)(?=/))?"
    r"(?P<rest>[^&]*)(?:&[\w.-]+=[^&\s]*)*"
)
EMPTY = 'the link has no puzzle in it; on its page, copy the one from "Export URL"'
OURS = {alias: genre for genre, row in GENRES.items() for alias in row.names.split()}


def is_link(text: str) -> bool:
    """Whether it starts as one. `read` says what is wrong with the rest."""
    return bool(LINK.match(text.strip()))


def read(link: str) -> Record:
    """
    >>> read("https://puzz.link/p?slither/3/2/g7103").given
    {'grid': '. 2 .\\n1 0 3'}
    """
    text = unquote(link.strip().partition("#")[0].partition("?")[2])
    query = QUERY.match(text)
    if not query or query.end() < len(text):
        raise InputError("the link has other text after its puzzle")
    genre = _genre(query["genre"], query["rest"])
    row = GENRES[genre]
    reading = _sized(genre, query["rest"].removesuffix("=").rstrip("/"))
    if query["variant"] is not None:
        reading.unknown.append(f'the variant flag "v:{_shown(query["variant"])}"')
    for flag in dict.fromkeys(query["flags"] or ""):
        meaning = f" ({row.full})" if flag == "f" and row.full else ""
        reading.unknown.append(f'the rule flag "{flag}"{meaning}')
    given = row.read(reading)
    if reading.data:
        raise InputError(codes.LONG)
    if not reading.has_clues:
        raise InputError(EMPTY)
    drawing = {"drawing": reading.drawing} if reading.drawing else {}
    return Record(genre, {**given, **drawing}, unknown=tuple(reading.unknown))


def write(genre: str, given: Given) -> str | None:
    """The link to a valid puzzle, unless the site would show another puzzle or other rules."""
    row = GENRES.get(genre)
    if not (row and row.write) or given.get("extra_rules") or given.get("drawing"):
        return None
    try:
        board, data = row.write(given)
        # A last slash keeps a final . in the link when it is pasted into a message.
        link = f"https://puzz.link/p?{row.names.split()[0]}/{board.width}/{board.height}/{data}"
        link += "" if link[-1].isalnum() else "/"
        return None if read(link).unknown else link
    except InputError:
        return None


def _shown(text: str) -> str:
    return repr(text[:40])[1:-1]


def _genre(theirs: str, rest: str) -> str:
    theirs = re.sub("_(edit|play)$", "", theirs)
    if theirs.startswith("pzprv") or rest.startswith("/pzprv"):
        raise InputError(
            'the link holds a saved board; on its page, copy the one from "Export URL"'
        )
    if not theirs:
        raise InputError(EMPTY)
    if theirs not in OURS:
        known = f"links are read for {', '.join(GENRES)}"
        raise InputError(f'the link is for "{_shown(theirs)}", a genre that we lack; {known}')
    return OURS[theirs]


def _sized(genre: str, rest: str) -> Reading:
    row = GENRES[genre]
    if re.fullmatch("(/[0-9]+){0,2}", rest):
        raise InputError(EMPTY)
    if not (found := re.match("/([1-9][0-9]*)/([1-9][0-9]*)/", rest)):
        raise InputError("the link has no width and height after its genre")
    if any(len(side) > 3 or int(side) > row.side for side in found.groups()):
        most = row.side + (genre == "kakuro")
        raise InputError(f"the link's {genre} is past the limit of {most} cells a side")
    width, height = map(int, found.groups())
    if row.is_square and width != height:
        raise InputError(f"the link's {genre} is {width} by {height}, but must be square")
    return Reading(Board(height, width), rest[found.end() :])
