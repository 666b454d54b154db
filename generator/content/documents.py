"""Find the Markdown sources, and read what each says of itself."""

from collections.abc import Iterator
from typing import Any

from generator.cache.files import is_markdown
from generator.cache.memo import Cache
from generator.cache.workers import Maker, Workers
from generator.content import settings
from generator.content.beside import find
from generator.errors import Problem, gather, nearest
from generator.model import Document, Kind, Site
from generator.paths import parents
from generator.text import decode

KINDS: dict[str, Kind] = {"posts": "post", "pages": "page", "galleries": "gallery"}
HOME = "content/home.md"


class DocumentReader(Maker[str, Document]):
    """Makes a document from the name of its source."""

    settings: Site
    # Its workers go on to render the same documents, so they pay as soon as they would for that.
    result, least, doing = Document, 40, ("Reading", "file")

    def key(self, source: str) -> str:
        return self.cache.key("document", source, self.settings.timezone, self.settings.permalinks)

    def compute(self, source: str) -> Document:
        return _read(self.cache, self.settings, source)


def read_documents(
    cache: Cache, site: Site, problems: list[Problem], workers: Workers | None = None
) -> list[Document]:
    """Every post, page and gallery, drafts included. Each carries its own problems."""
    reader, sources = DocumentReader(cache, site), []
    for source in filter(is_markdown, cache.files.walk("content/")):
        section = source.split("/")[1]
        if section in KINDS or source == HOME:
            sources.append(source)
        elif section != "exhibits":
            home = nearest(section, KINDS) or "posts, pages or galleries"
            message = f"this file is not published; move it into content/{home}"
            problems.append(Problem(message, source, 1, "warning"))
    documents = workers.make_all(reader, sources) if workers else [*map(reader.make, sources)]
    # Other Markdown beside an index.md belongs to that post, as its notes or data.
    bundles = {d.folder for d in documents if d.is_bundle}
    inner = {d.source for d in documents if not d.is_bundle and bundles & {*parents(d.source)}}
    for document in documents:
        if document.source in inner and document.date:
            message = "this is not published, as its folder belongs to an index.md; move it out"
            problems.append(Problem(message, document.source, 1, "warning"))
    return [document for document in documents if document.source not in inner]


def front_matter_problems(documents: list[Document]) -> Iterator[Problem]:
    """Their problems. A warning that many share is given once, so that it buries no error."""
    shared: dict[str, list[Problem]] = {}
    for problem in (problem for document in documents for problem in document.problems):
        if problem.severity == "error":
            yield problem
        else:
            shared.setdefault(problem.message, []).append(problem)
    ids: dict[str, str] = {}
    for document in documents:
        other = ids.setdefault(document.id, document.source)
        if document.id and other != document.source:
            message = f"{other} has the same id, so a feed reader would show only one of them"
            yield Problem(message, document.source, document.lines["id"], "warning")
    for message, (first, *others) in shared.items():
        files = "file" if len(others) == 1 else "files"
        more = f" (and in {len(others):,} other {files})" if others else ""
        yield first._replace(message=message + more)


def _read(cache: Cache, site: Site, source: str) -> Document:
    from generator.content.frontmatter import parse_yaml
    from generator.content.keys import read_document, read_home
    from generator.schema import File

    def remembered(yaml: str) -> dict[str, Any]:
        """Most edits leave the front matter alone, and PyYAML is slow to load."""
        return cache.memo(cache.key("yaml", yaml), dict[str, Any], lambda: parse_yaml(yaml))

    def open_file(name: str) -> File:
        found = find(cache, name, document.folder)
        return File(found, cache.read(found))

    problems: list[Problem] = []
    kind, zone = KINDS.get(source.split("/")[1], "page"), settings.zone(site.timezone)
    document = Document(source, kind, f"/{source}/")
    with gather(problems, source):
        text = decode(cache.read(source), problems, source)
        if source == HOME:
            document = read_home(source, text, remembered)
        else:
            document = read_document(
                source, kind, text, zone, site.permalinks, remembered, open_file
            )
    document.problems += problems
    return document
