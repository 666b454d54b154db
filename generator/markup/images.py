"""Give each Markdown image its size and lazy loading."""

from contextlib import suppress
from xml.etree.ElementTree import Element

from generator.content.urls import sources_for
from generator.errors import Problem
from generator.htmltext import EXTERNAL
from generator.markup.scope import Scope


def improve(scope: Scope, root: Element) -> None:
    linked = {image for link in root.iter("a") for image in link.iter("img")}
    for image in root.iter("img"):
        address = image.get("src", "")
        if not address:
            scope.complain(Problem("this image has no file"), "]()")
        elif not EXTERNAL.match(address):
            image.attrib |= {**_size(scope, address), "loading": "lazy", "decoding": "async"}
        elif not address.startswith("data:"):
            message = "an image on another host is shown as a link; save it beside the post"
            scope.complain(Problem(message, severity="warning"), address)
            image.text = image.get("alt") or address
            image.tag, image.attrib = ("span", {}) if image in linked else ("a", {"href": address})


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
