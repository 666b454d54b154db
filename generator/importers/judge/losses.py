"""The words and pictures of an old page that its new page lacks.

All that lies within the post's text counts. Above and below it is the theme's part of the page,
where only what is particular to this post counts, such as a subtitle.
"""

import calendar
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from generator.content.urls import split
from generator.importers.judge.reading import GAP, WORD, PageText, Passage, words_of
from generator.importers.old import values
from generator.importers.old.blog import Blog, OldEntry

FORMULA = re.compile(
    r"(?s)\$\$.{1,4000}?\$\$|\\\(.{1,2000}?\\\)|\\\[.{1,4000}?\\\]|\$[^$\0]{1,1000}\$"
    r"|\\begin\{([\w*]+)\}.{1,4000}?\\end\{\1\}|\\(?:eq)?ref\{[^{}]*\}"
)
# What themes say beside a post. Others' words are learnt from the pages, if there are several.
USUAL = """a about ago all am an and at author by categories category comment comments contents
    filed in last less min mins minute minutes modified newer next of older on pm post posted posts
    prev previous published read reading share table tag tagged tags than this time under updated
    words written"""
DATES = (*calendar.month_name, *calendar.month_abbr, *calendar.day_name, *calendar.day_abbr)
PHRASE = 3


class Lost(NamedTuple):
    passages: list[str]
    pictures: list[str]


class Zones(NamedTuple):
    """An old page's passages."""

    text: list[Passage]
    around: list[Passage]


def picture_key(link: str) -> str:
    """Its file's name, less what a build adds when it resizes one."""
    name = posixpath.splitext(posixpath.basename(split(link)[0].rstrip("/")))[0]
    return re.sub(r"_hu_?[0-9a-f]{8,}.*|\.\d+w$|\.[0-9a-f]{32,}$", "", name).casefold()


def _without_formulas(passages: list[Passage]) -> list[Passage]:
    """A displayed formula may run over several passages."""
    whole = "\0".join(passage.text for passage in passages)
    texts = FORMULA.sub(lambda m: GAP + f"\0{GAP}" * m[0].count("\0"), whole).split("\0")
    return [
        passage._replace(text=text, own=FORMULA.sub(GAP, passage.own))
        for passage, text in zip(passages, texts, strict=False)
    ]


def split_page(old: PageText, title: str, source: str) -> Zones:
    """The text is the stretch that has most of the source's words, and fewest others."""
    passages = _without_formulas(old.passages)
    letters = "".join(words_of(re.sub(r"\]\([^()]*\)|</?[a-z][^<>]*>", "", source)))
    best, start, total = (0.0, 0, 0), 0, 0.0
    for index, passage in enumerate(passages):
        if words_of(passage.text) == words_of(values.plain(title)):
            continue
        size = len(words_of(passage.own))
        missing = sum(len(words_of(run)) for run in _missing(passage.own, letters))
        known = [p for p in passage.own_pictures if f"{picture_key(p)}." in source.casefold()]
        if total <= 0:
            start, total = index, 0.0
        total += size - missing * 1.1 + len(known) if missing < size / 2 or not size else -size / 10
        best = max(best, (total, -start, -index - 1))
    first, end = -best[1], -best[2]
    return Zones(passages[first:end], passages[:first] + passages[end:])


def _missing(text: str, letters: str) -> Iterator[str]:
    """The stretches of a text that no phrase among `letters` covers."""
    for part in text.split(GAP):
        if "".join(words_of(part)) in letters:
            continue
        found = list(WORD.finditer(part))
        words = ["".join(words_of(word[0])) for word in found]
        covered: set[int] = set()
        for index in range(len(words) - PHRASE + 1):
            if "".join(words[index : index + PHRASE]) in letters:
                covered.update(range(index, index + PHRASE))
        for is_covered, group in groupby(range(len(words)), covered.__contains__):
            run = list(group)
            # A word or two beside something that the new page adds are in no phrase of it.
            is_sure = len(run) >= min(PHRASE, len(words)) or any(
                words[i] not in letters for i in run
            )
            if not is_covered and is_sure:
                yield " ".join(part[found[run[0]].start() : found[run[-1]].end()].split())


def shows(page: PageText, markdown: str) -> bool:
    """Whether a page has most of the words of some Markdown."""
    text = re.sub(r"\]\([^()]*\)|</?[a-z][^<>]*>|(?m:^ *(?:```|~~~|:::).*)", GAP, markdown)
    if words_of(prose := FORMULA.sub(GAP, text)):  # the page may have its formulas typeset
        text = prose
    missing = sum(len(words_of(run)) for run in _missing(text, page.letters))
    return missing <= len(words_of(text)) / 2


class Comparison:
    """`pages` has the old page of each entry, whose text must not be converted yet."""

    def __init__(self, blog: Blog, pages: dict[OldEntry, PageText], home: PageText | None) -> None:
        self.zones = {
            entry: split_page(page, entry.title, entry.body) for entry, page in pages.items()
        }
        names = [blog.title, blog.description, blog.author, USUAL, *DATES]
        self.usual = set(words_of(" ".join(names)))
        self.sources = {entry: "".join(words_of(entry.text)) for entry in pages}
        self.theme = _marks(home.passages) if home else set()
        """The passages and pictures of the home page, and those around many posts or pages."""
        for kind in ("post", "page", ""):
            around = [s.around for entry, s in self.zones.items() if kind in (entry.kind, "")]
            most = max(2, len(around) / 2)
            marks = Counter(mark for passages in around for mark in _marks(passages))
            self.theme |= {mark for mark, count in marks.items() if count >= most}
            words = Counter(
                w for each in around for w in {w for p in each for w in words_of(p.own)}
            )
            self.usual |= {word for word, count in words.items() if count >= most}

    def lost(self, entry: OldEntry, new: PageText) -> Lost:
        text, around = self.zones[entry]
        passages = [run for passage in text for run in _missing(passage.text, new.letters)]
        pictures = [picture for passage in text for picture in passage.pictures]
        author = str([entry.front.get(key) for key in ("author", "authors", "series")])
        usual = self.usual | set(words_of(" ".join([entry.title, *entry.tags, author])))
        typed = self.sources[entry]

        def is_theme(mark: str) -> bool:
            """What the source has is the post's own, however many other pages have it too."""
            return mark in self.theme and mark.replace(" ", "") not in typed

        for passage in around:
            pictures += (p for p in passage.own_pictures if not is_theme(_mark(picture_key(p))))
            if is_theme(_mark(passage.text)):
                continue
            for run in _missing(passage.own, new.letters):
                if set(_mark(run).split()) - usual and not self._is_anothers(run, entry):
                    passages.append(run)
        kept = {picture_key(link) for link in (*new.pictures, *new.links)}
        pictures = [picture for picture in pictures if picture_key(picture) not in kept]
        return Lost([*dict.fromkeys(passages)], [*dict.fromkeys(pictures)])

    def _is_anothers(self, text: str, entry: OldEntry) -> bool:
        """Whether only another post has it, as with the title or the summary of a related one."""
        letters = "".join(words_of(text))
        return letters not in self.sources[entry] and any(
            letters in source for source in self.sources.values()
        )


def _mark(text: str) -> str:
    return " ".join(word for word in words_of(text) if not word[0].isdigit())


def _marks(passages: list[Passage]) -> set[str]:
    texts = [passage.text for passage in passages]
    texts += (picture_key(picture) for passage in passages for picture in passage.pictures)
    return set(map(_mark, texts))
