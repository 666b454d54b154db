"""Give each Markdown image its description, its size and lazy loading."""

from contextlib import suppress
from html import escape

from generator.content.urls import sources_for
from generator.dom.links import EXTERNAL
from generator.dom.nodes import Element, Verbatim, elements, text_of
from generator.markup.scope import Scope
from generator.markup.views import words


def finish(scope: Scope, image: Element) -> None:
    """`image` comes with its description as its children, which may hold maths."""
    address, description = image.attributes["src"], Element("", image.children)
    if not address:
        scope.error("this image has no file", image.line)
    elif EXTERNAL.match(address) and not address.startswith("data:"):
        scope.warn(
            "an image on another host is shown as a link; save it beside the post", image.line
        )
        image.tag, image.start, image.end = "a", "", Verbatim("</a>")
        image.set({"href": address})
        image.children = image.children or [escape(address)]
        return
    elif not EXTERNAL.match(address):
        image.set({**_size(scope, address), "loading": "lazy", "decoding": "async"})
    image.children = []

    def describe() -> None:
        image.set({"alt": text_of(description, words)})

    scope.last.append(describe)


def unlink(link: Element) -> None:
    """A link can't hold another, such as one that stands for an image on another host."""
    for inner in elements(link):
        if inner.tag == "a" and inner is not link:
            inner.untag()


def _size(scope: Scope, address: str) -> dict[str, str]:
    import imagesize

    cache = scope.figures.cache
    for name in sources_for(address, scope.document):
        cache.depend(name)
        if cache.files.fingerprint(name):
            with suppress(Exception):  # an image that can't be measured may still be shown
                width, height = imagesize.get(cache.files.path(name))
                if width > 0 and height > 0:
                    return {"width": str(round(width)), "height": str(round(height))}
            break
    return {}
