"""Move a blog: read it, settle its addresses, convert its text, write it and check it."""

import re
import shutil
from pathlib import Path
from urllib.parse import unquote

from generator.errors import InputError, Problem
from generator.importers.hugo import reader as hugo
from generator.importers.jekyll import reader as jekyll
from generator.importers.judge.built import BuiltSite
from generator.importers.judge.verdict import Judge
from generator.importers.new import addresses, headers, lists
from generator.importers.new.checking import make_it_build
from generator.importers.new.links import Relinker
from generator.importers.new.staging import staged
from generator.importers.new.writing import write_originals, write_site, write_text
from generator.importers.old import values
from generator.importers.old.blog import Blog
from generator.importers.old.folder import Folder
from generator.importers.pelican import reader as pelican
from generator.importers.rewrite import markdown, mathjax, maths
from generator.importers.rewrite.regions import Shelf

REPORT = "IMPORT.txt"
MOST_MENU_PAGES = 5


def move(old: Path, new: Path, published: Path | None) -> tuple[Blog, list[str]]:
    """The blog, and the things to look at by file and line. `new` appears whole, or not at all.

    `published` is the old blog's built site, if that is to be the judge.
    """
    for given in filter(None, (old, published)):
        if not given.is_dir():
            raise InputError(f"{given} is not a folder")
        if new.resolve().is_relative_to(given.resolve()):
            advice = "choose a folder beside it"
            raise InputError(f"{new} is inside {given}, which must not change; {advice}")
    with staged(new) as root:
        built = BuiltSite(published) if published else None
        try:
            blog = _read(Folder(old, without=published), old)
        except InputError as error:
            raise InputError(*(_placed(problem, old) for problem in error.problems)) from error
        lists.replace_pages(blog)
        judge = Judge(blog, built) if built else None
        _convert(blog, judge)
        write_site(blog, root)
        site, problems = make_it_build(blog, root)
        missed = judge.compare(site) if judge else []
        shutil.rmtree(root / ".cache", ignore_errors=True)
        write_originals(blog, root)
        notes = _listed(blog.notes, old) + _listed(missed, published or old)
        notes += _listed(problems, new)
        if notes:
            write_text(root / REPORT, "".join(f"{line}\n" for line in notes + blog.appendix))
    return blog, notes


def _placed(problem: Problem, folder: Path) -> Problem:
    return problem._replace(file=(folder / problem.file).as_posix()) if problem.file else problem


def _listed(problems: list[Problem], folder: Path) -> list[str]:
    in_order = sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))
    return [str(_placed(problem, folder)) for problem in in_order]


def _read(folder: Folder, old: Path) -> Blog:
    settings = folder.first(*hugo.CONFIGS)
    is_zola = settings == "config.toml" and "base_url" in folder.table(settings)
    is_hexo = "_config.yml" in folder and "source_dir" in folder.table("_config.yml")
    if config := folder.first(*pelican.CONFIGS):
        blog = pelican.read(folder, config)
    elif settings and not is_zola and not folder.under("_posts"):
        blog = hugo.read(folder, settings)
    elif ((config := folder.first(*jekyll.CONFIGS)) or folder.under("_posts")) and not is_hexo:
        blog = jekyll.read(folder, config)
    else:
        advice = "name the folder that holds its _config.yml, hugo.toml or pelicanconf.py"
        raise InputError(f"{old} is not the source of a Jekyll, Hugo or Pelican blog; {advice}")
    if not blog.entries and not blog.kept:
        message = f"this {blog.generator} blog has no posts or pages"
        raise InputError(Problem(message, blog.config_file, 1), *folder.skipped)
    blog.notes += folder.skipped
    return blog


def _convert(blog: Blog, judge: Judge | None) -> None:
    for entry in blog.entries:
        if entry.date and not entry.is_out and not entry.draft:
            blog.note(entry, f"this is withheld until its date, {entry.date:%Y-%m-%d}", "date")
    addresses.settle(blog)
    bodies = {}
    for entry in blog.entries:
        with blog.reading(entry.source):
            bodies[entry] = blog.expand(entry)
    blog.entries = list(bodies)
    addresses.name_files(blog)
    setup, links = mathjax.detect(blog), Relinker(blog)
    for entry, body in bodies.items():
        shelf, own = Shelf(), setup.within(entry)
        body = links.convert(entry, markdown.convert(blog, entry, body, own, shelf))
        entry.body = shelf.restore(re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", body)).strip("\n").rstrip()
        entry.title = _one_line(entry.title, own)
        shown = judge.shown(entry) if judge else None
        subtitle = _one_line(headers.subtitle(entry, shown), own)
        headers.add(entry, subtitle, headers.cover(links, entry, shown))
        entry.image = headers.picture(links, entry, *map(entry.front.get, headers.IMAGES))
    for entry in blog.entries:
        entry.body += lists.of_members(entry)
    if not judge:
        headers.note_unsure(blog)
    blog.logo = headers.picture(links, None, blog.logo).lstrip("/")
    blog.menu = _menu(blog, links)


def _one_line(text: str, setup: mathjax.Setup) -> str:
    shelf, text = Shelf(), re.sub(r"\$\$(.+?)\$\$", r"\\(\1\\)", values.plain(text))
    return shelf.restore(maths.convert(text, setup, shelf))


def _menu(blog: Blog, links: Relinker) -> list[tuple[str, str]]:
    """The old menu's links that still lead somewhere, or else one for a few pages."""
    pages = [e for e in blog.entries if e.kind == "page" and not (e.draft or e.language or e.date)]
    given = blog.menu
    if not given and len(pages) <= MOST_MENU_PAGES and {e.url for e in pages} - {"/about/"}:
        given = [("Archive", "/archive/"), *((page.title, page.url) for page in pages)]
    found = {
        links.find(url.partition("#")[0] or "/") or (url if "://" in url else ""): name
        for name, url in given
        if name and url
    }
    waiting = {entry.url for entry in blog.entries if not entry.is_out}
    found = {url: name for url, name in found.items() if url and unquote(url) not in waiting}
    if found:
        found.setdefault("/archive/", "Archive")
    return [(name, url) for url, name in found.items()]
