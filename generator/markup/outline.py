"""What a body tells the rest of the site: headings, summary and words. Spoilers tell nothing."""

import re
from html import escape

from generator.content.slugs import anchor
from generator.htmltext import SPOILER, cut_spoilers, text_of
from generator.model import Body, Heading

HEADING = re.compile(rf"{SPOILER.pattern}|<h([1-6])>(.*?)</h\2>", re.DOTALL)
SUMMARY_LENGTH = 280
WORDS_A_MINUTE = 200


def _text(html: str) -> str:
    html = re.sub('\x0e.*?\x0f|<sup><a [^>]*href="#note_.*?</sup>', "", html).replace("<sup>", "^")
    if "<math" in html:
        from generator.maths import as_text

        html = re.sub("(?s)<math.*?</math>", lambda maths: escape(as_text(maths[0])), html)
    return text_of(html)


def anchor_headings(html: str, body: Body) -> str:
    """Give each heading an id and a link to itself, and list the open ones in `body.toc`."""
    used: dict[str, int] = {}
    depth = 0

    def heading(match: re.Match[str]) -> str:
        nonlocal depth
        if not match[2]:
            depth += 1 if match[1] else -1
            return match[0]
        level, text = int(match[2]), _text(match[3])
        id = stem = anchor(text) or "section"
        while id in used:
            used[stem] += 1
            id = f"{stem}-{used[stem]}"
        used[id] = 0
        if not depth and level <= 3:
            body.toc.append(Heading(level, id, text))
        link = f'<a class="anchor" href="#{id}" aria-label="Link to {escape(text)}"></a>'
        return f'<h{level} id="{id}">{match[3]}{link}</h{level}>'

    return HEADING.sub(heading, html)


def summarise(html: str, body: Body) -> None:
    """`html` is the prose alone, without listings or figures."""
    html = cut_spoilers(html, lambda kind: " ")
    paragraphs = (_text(p[1]) for p in re.finditer("<p>(.*?)</p>", html, re.DOTALL))
    body.summary = next(filter(None, paragraphs), "")
    if len(body.summary) > SUMMARY_LENGTH:
        body.summary = body.summary[:SUMMARY_LENGTH].rsplit(" ", 1)[0].rstrip(",;:.") + "…"
    words = re.findall(r"\w+", _text(html).lower())
    body.words = " ".join(dict.fromkeys(words))
    body.minutes = max(round(len(words) / WORDS_A_MINUTE), 1)
