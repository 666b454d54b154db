"""What `post` and `import` share: adding a draft to a site."""

import os
from datetime import datetime
from pathlib import Path

from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.content import settings
from generator.content.documents import read_documents
from generator.errors import InputError


class Drafting:
    def __init__(self, root: Path) -> None:
        self.cache = Cache(Files(root))
        self.site = settings.read_site(self.cache)
        self.today = datetime.now(settings.zone(self.site.timezone)).date()

    def start(self, slug: str, text: str, files: dict[str, bytes] | None = None) -> str:
        """Write a post, in a folder of its own if it may have `files`. Gives its path."""
        for document in read_documents(self.cache, self.site, []):
            if document.usual_url.casefold() == f"/posts/{slug}/":
                raise InputError(
                    f"{document.source} is already {document.url}; choose another title"
                )
        name = f"{slug}.md" if files is None else f"{slug}/index.md"
        path = self.cache.files.root / "content/posts" / name
        for file, content in {**(files or {}), path.name: text.encode()}.items():
            (target := path.parent / file).parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as new:
                new.write(content)
        return os.path.relpath(path)
