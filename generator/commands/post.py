"""Start a draft in content/posts, dated today.

Example:
  puzzlesite post "Dice: a guide"
"""

import json

from generator.commands._common import Parser
from generator.commands._drafts import Drafting
from generator.commands._site import site_root
from generator.content.slugs import slugify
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
    drafting = Drafting(site_root(args))
    text = DRAFT.format(title=json.dumps(title, ensure_ascii=False), date=drafting.today)
    print(drafting.start(slugify(title), text))
