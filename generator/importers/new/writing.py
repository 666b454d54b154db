"""Write the new site's files."""

import json
import re
import shutil
from datetime import datetime, time
from pathlib import Path
from typing import Any

import yaml

from generator.content import permalinks
from generator.content.keys import is_difficulty, plain_heading
from generator.content.slugs import LANGUAGE
from generator.importers.new import addresses
from generator.importers.old import values
from generator.importers.old.blog import KEPT, Blog, OldEntry, stem
from generator.paths import PACKAGE

# Front matter that has done its work by now, or that has one of our keys.
USED = (
    *("title", "date", "updated", "last_modified_at", "lastmod", "modified", "publishdate"),
    *("tag", "tags", "category", "categories", "slug", "permalink", "url", "save_as", "aliases"),
    *("alias", "redirect_from", "author", "authors", "draft", "published", "status", "layout"),
    *("lang", "language", "summary", "series"),
)
SUMMARIES = ("summary", "description", "excerpt", "subtitle")


def write_site(blog: Blog, root: Path) -> None:
    starter = PACKAGE / "starter"
    for path in starter.rglob("*"):
        name = path.relative_to(starter).as_posix()
        if path.is_file() and name.startswith("dot-"):
            _copy(path, root / name.replace("dot-", "."))
    copies = {f"static{url}": source for url, source in blog.static.items()}
    for entry in blog.entries:
        home = entry.target.rpartition("/")[0]
        copies |= {f"{home}/{name}": source for name, source in entry.files.items()}
    (root / "content/posts").mkdir(parents=True)
    for name, source in copies.items():
        if ".." in re.split(r"[/\\]", name):
            blog.keep(source, f"its address leads out of the site, so it is only kept in {KEPT}/")
        elif source in blog.rewritten:
            write_text(root / name, blog.rewritten[source])
        else:
            _copy(blog.folder.root / source, root / name)
    blog.patterns = {kind: addresses.commonest_pattern(blog, kind) for kind in ("post", "page")}
    for entry in blog.entries:
        write_entry(blog, entry, root)


def write_originals(blog: Blog, root: Path) -> None:
    for source in blog.kept:
        _copy(blog.folder.root / source, root / KEPT / source)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))


def _toml(value: object) -> str:
    if isinstance(value, str) and "\\" in value and not re.search(r"['\n]", value):
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False)


def _lines(table: dict[str, Any]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in table.items() if value)


def _language(code: str) -> str:
    return code if LANGUAGE.fullmatch(code) else ""


def write_settings(blog: Blog, root: Path) -> None:
    settings = {
        "title": values.plain(blog.title) or blog.folder.root.name,
        "description": values.plain(blog.description),
        "base_url": blog.base_url,
        "author": blog.author,
        "language": _language(blog.language),
        "timezone": blog.timezone,
        "posts_per_page": re.fullmatch(r"[0-9]{1,4}", blog.per_page) and int(blog.per_page),
        "feed": blog.feed if blog.feed != "feed.xml" else None,
        "logo": blog.logo,
        "remote_images": blog.remote_images,
    }
    parts = [_lines(settings), f"[permalinks]\n{_lines(blog.patterns)}"]
    parts += (f"[[menu]]\n{_lines({'name': name, 'url': url})}" for name, url in blog.menu)
    if blog.macros:
        parts.append(f"[maths.macros]\n{_lines(blog.macros)}")
    if redirects := addresses.redirects(blog):
        hint = '# Remove the line for "/puzzles/" to get the list of your puzzles there.\n'
        hint *= "/puzzles/" in redirects
        parts.append(
            f"[redirects]\n{hint}{_lines({_toml(old): new for old, new in redirects.items()})}"
        )
    write_text(root / "site.toml", "\n".join(parts))


def _time(blog: Blog, moment: datetime | None) -> str | None:
    if not moment:
        return None
    local = moment.astimezone(blog.zone)
    return local.date().isoformat() if local.time() == time() else moment.isoformat(" ")


class _Dumper(yaml.SafeDumper):
    """We read every value as text, so none needs quotes only to stay text."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


_Dumper.add_multi_representer(str, lambda dumper, text: dumper.represent_str(str(text)))
_Dumper.add_representer(bool, lambda dumper, flag: dumper.represent_str(str(flag).lower()))
_Dumper.add_representer(type(None), lambda dumper, _: dumper.represent_str(""))


def write_entry(blog: Blog, entry: OldEntry, root: Path) -> None:
    front = {key.lower(): value for key, value in entry.front.items()}
    summary = next((key for key in SUMMARIES if values.text(front.get(key))), "summary")
    difficulty = values.text(front.get("difficulty")).lower()
    author = values.name_of(front.get("author") or front.get("authors"))
    has_heading = re.match(r"\s*# ", entry.body)
    local = entry.date and entry.date.astimezone(blog.zone)
    usual_url = permalinks.fill(blog.patterns[entry.kind], entry.slug, local)
    ours: dict[str, Any] = {
        "title": entry.title or (None if has_heading else stem(entry.slug).capitalize()),
        "date": _time(blog, entry.date),
        "updated": _time(blog, entry.updated) if entry.updated != entry.date else None,
        "draft": entry.draft,
        "author": author if author != blog.author else None,
        "tags": list(dict.fromkeys(entry.tags)),
        "series": values.text(*values.texts(front.get("series"))),
        "summary": plain_heading(values.plain(values.text(front.get(summary)))),
        "difficulty": difficulty if is_difficulty(difficulty) else None,
        "image": entry.image,
        "language": _language(entry.language),
        "permalink": entry.url if entry.url != usual_url else None,
        "aliases": entry.aliases,
        "id": entry.id if entry.kind == "post" and not entry.draft else None,
        "lenient": entry.lenient,
    }
    ours = {key: value for key, value in ours.items() if value}
    used = {*USED, summary, *ours.keys() - {"id"}}
    extra = {k: v for k, v in front.items() if k not in used and v not in (None, "", [], {})}
    if "reveal" in extra:  # a build refuses that key there, since it would withhold nothing
        extra["old_reveal"] = extra.pop("reveal")
    if extra:
        ours["extra"] = extra
    head = yaml.dump(ours, None, _Dumper, sort_keys=False, allow_unicode=True, width=10**6)
    write_text(root / entry.target, f"---\n{head}---\n\n{entry.body}\n")
