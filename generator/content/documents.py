"""Find the Markdown sources, and read what each says of itself."""

from datetime import tzinfo
from functools import partial

from generator.cache.memo import Cache
from generator.errors import Problem, gather, nearest
from generator.model import Document, Kind
from generator.paths import parents
from generator.text import decode

KINDS: dict[str, Kind] = {"posts": "post", "pages": "page", "galleries": "gallery"}


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown"))


def read_documents(cache: Cache, zone: tzinfo, problems: list[Problem]) -> list[Document]:
    """Every post, page and gallery, drafts included. Each carries its own problems."""
    documents = []
    for source in filter(is_markdown, cache.files.walk("content/")):
        section = source.split("/")[1]
        if section in KINDS:
            key = cache.key("document", source, str(zone))
            read = partial(_read, cache, source, KINDS[section], zone)
            documents.append(cache.memo(key, Document, read))
        elif section != "exhibits":
            home = nearest(section, KINDS) or "posts, pages or galleries"
            message = f"this file is not published; move it into content/{home}"
            problems.append(Problem(message, source, 1, "warning"))
    # Other Markdown beside an index.md belongs to that post, as its notes or data.
    bundles = {d.folder for d in documents if d.is_bundle}
    inner = {d.source for d in documents if not d.is_bundle and bundles & {*parents(d.source)}}
    for document in documents:
        if document.source in inner and document.date:
            message = "this is not published, as its folder belongs to an index.md; move it out"
            problems.append(Problem(message, document.source, 1, "warning"))
    return [document for document in documents if document.source not in inner]


def _read(cache: Cache, source: str, kind: Kind, zone: tzinfo) -> Document:
    from generator.content.keys import read_document

    problems: list[Problem] = []
    document = Document(source, kind, f"/{source}/")
    with gather(problems, source):
        document = read_document(source, kind, decode(cache.read(source), problems), zone)
    document.problems += (problem.at(source) for problem in problems)
    return document
