"""Start a draft in content/posts, dated today.

Example:
  puzzlesite post "Dice: a guide"
"""

import json
import os
from datetime import datetime

from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.commands._common import Parser
from generator.commands._site import site_root
from generator.content import settings
from generator.content.documents import read_documents
from generator.content.slugs import slugify
from generator.errors import InputError
from generator.text import printable

DRAFT = """\
---
title: {title}
date: {date}
tags: []
draft: true
---

Write here. When the post is ready, delete the line "draft: true".
"""


def main(argv: list[str]) -> None:
    parser = Parser("post", __doc__)
    parser.add_argument("title", metavar="TITLE", nargs="+")
    args = parser.parse_args(argv)
    title = " ".join(printable(" ".join(args.title)).split())
    if not title:
        parser.error("the title is empty")
    root = site_root(args)
    cache = Cache(Files(root))
    site = settings.read_site(cache)
    zone = settings.zone(site.timezone)
    slug = slugify(title)
    for document in read_documents(cache, site, []):
        if document.usual_url.casefold() == f"/posts/{slug}/":
            raise InputError(f"{document.source} is already {document.url}; choose another title")
    path = root / "content" / "posts" / f"{slug}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        quoted = json.dumps(title, ensure_ascii=False)
        file.write(DRAFT.format(title=quoted, date=datetime.now(zone).date()))
    print(os.path.relpath(path))
