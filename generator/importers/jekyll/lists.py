"""The lists and feeds that Jekyll's plug-ins made, by their settings."""

from generator.content.urls import tag_url
from generator.importers.jekyll.urls import slugify
from generator.importers.old.blog import Blog
from generator.importers.old.values import is_on, table, text, texts

# For jekyll-archives: the name that enables each kind of list, and its usual address.
ARCHIVES = {
    "tag": ("tags", "/tag/:name/"),
    "category": ("categories", "/category/:name/"),
    "year": ("year", "/:year/"),
    "month": ("month", "/:year/:month/"),
    "day": ("day", "/:year/:month/:day/"),
}


def add_redirects(blog: Blog) -> None:
    archives, feed = table(blog.config, "jekyll-archives"), table(blog.config, "feed")
    enabled = ["all"] if is_on(archives.get("enabled")) else texts(archives.get("enabled"))
    patterns = {
        kind: text(table(archives, "permalinks").get(kind)) or usual
        for kind, (name, usual) in ARCHIVES.items()
        if name in enabled or "all" in enabled
    }
    for post in (entry for entry in blog.entries if entry.kind == "post" and entry.is_out):
        typed = {
            "tag": texts(post.front.get("tag")) + texts(post.front.get("tags"), r"\s+"),
            "category": texts(post.front.get("category"))
            + texts(post.front.get("categories"), r"\s+"),
        }
        # The rest are from the post's folder or from the defaults.
        typed["category"] += (tag for tag in post.tags if tag not in typed["tag"])
        for kind, pattern in patterns.items():
            for name in typed.get(kind, ()):
                blog.redirect(_page(pattern.replace(":name", slugify(name).lower())), tag_url(name))
            if kind not in typed and post.date:
                for field, form in ((":year", "%Y"), (":month", "%m"), (":day", "%d")):
                    pattern = pattern.replace(field, post.date.strftime(form))
                blog.redirect(_page(pattern), "/archive/")
        for name in typed["tag"] if feed.get("tags") else ():
            folder = text(table(feed, "tags").get("path")) or "feed/by_tag"
            blog.redirect(f"{folder}/{name}.xml", f"{tag_url(name)}feed.xml")
    for name in texts(feed.get("categories")):
        blog.redirect(f"/feed/{name}.xml", f"{tag_url(name)}feed.xml")


def _page(path: str) -> str:
    return path if path.endswith(("/", ".html", ".htm")) else f"{path}.html"
