"""Pelican's settings: those that matter here, with their defaults."""

from contextlib import suppress
from typing import Any

from generator.errors import Problem
from generator.importers.old.blog import Blog
from generator.importers.pelican import pyconfig

ADDRESSES: dict[str, Any] = {
    **dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{slug}.html"),
    **dict.fromkeys(("ARTICLE_LANG_URL", "ARTICLE_LANG_SAVE_AS"), "{slug}-{lang}.html"),
    **dict.fromkeys(("PAGE_URL", "PAGE_SAVE_AS"), "pages/{slug}.html"),
    **dict.fromkeys(("PAGE_LANG_URL", "PAGE_LANG_SAVE_AS"), "pages/{slug}-{lang}.html"),
    "SLUGIFY_SOURCE": "title",
    "SLUG_REGEX_SUBSTITUTIONS": [[r"[^\w\s-]", ""], [r"\A\s*|\s*\Z", ""], [r"[-\s]+", "-"]],
    **dict.fromkeys(("CATEGORY_REGEX_SUBSTITUTIONS", "AUTHOR_REGEX_SUBSTITUTIONS"), None),
    **dict.fromkeys(("SLUG_SUBSTITUTIONS", "CATEGORY_SUBSTITUTIONS", "AUTHOR_SUBSTITUTIONS"), ()),
    **dict.fromkeys(("SLUGIFY_USE_UNICODE", "SLUGIFY_PRESERVE_CASE"), False),
    "USE_FOLDER_AS_CATEGORY": True,
    "DEFAULT_CATEGORY": "misc",
    "FILENAME_METADATA": r"(?P<date>\d{4}-\d{2}-\d{2}).*",
}
# These say what is kept back. If one can't be read, nothing is taken to be published.
WITHHOLDING: dict[str, Any] = {
    "DEFAULT_METADATA": {},
    "EXTRA_PATH_METADATA": {},
    "PATH_METADATA": "",
    "ARTICLE_PATHS": [""],
    "PAGE_PATHS": ["pages"],
    "ARTICLE_EXCLUDES": [],
    "PAGE_EXCLUDES": [],
    "IGNORE_FILES": [".*"],
}
FEEDS = {"FEED_ALL_ATOM": "feeds/all.atom.xml", "FEED_ATOM": "", "FEED_ALL_RSS": "", "FEED_RSS": ""}
DEFAULTS: dict[str, Any] = ADDRESSES | WITHHOLDING | FEEDS
DEFAULTS |= dict.fromkeys(("SITENAME", "SITEURL", "AUTHOR", "TIMEZONE", "PATH"), "")
DEFAULTS |= {"DEFAULT_LANG": "en", "STATIC_PATHS": ["images"], "STATIC_EXCLUDES": []}


def read(blog: Blog) -> set[str]:
    """Fill in `blog.config`, and give the names of those in DEFAULTS that could not be read."""
    config = blog.config
    places: dict[str, tuple[str, int]] = {}
    for name in filter(None, (blog.config_file, blog.folder.first("publishconf.py"))):
        lines = pyconfig.read_settings(blog.folder, name, config)
        places |= {key: (name, line) for key, line in lines.items()}
    # Of the default metadata, only a computed status is a reason to doubt what is published.
    with suppress(TypeError, ValueError):
        given = dict(config["DEFAULT_METADATA"])
        config["DEFAULT_METADATA"] = {
            k: v for k, v in given.items() if k == "status" or pyconfig.is_read(v)
        }
    unread = {key for key in DEFAULTS if not pyconfig.is_read(config[key])}
    for key in sorted(unread):
        config[key] = DEFAULTS[key]
        advice = "write it as a plain value in a copy of the blog, and import that"
        message = f"{key} is computed, and no code is run, so it was not read; {advice}"
        blog.notes.append(Problem(message, *places[key], "warning"))
    return unread
