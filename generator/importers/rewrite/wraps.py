"""Keep the line breaks of a blog whose settings made one of every new line."""

import re

from generator.importers.old.blog import Blog
from generator.importers.old.values import is_on, table
from generator.importers.rewrite.regions import SLOT, Shelf
from generator.markup.syntax import blocks

# A line that breaks already, that ends inside a tag, or that starts an alert.
AS_IT_IS = re.compile(r"(?:\\|  |<br ?/?>|<\w[^<>]*+|\[!\w+\])$")


def are_hard(blog: Blog) -> bool:
    config = blog.config
    switches = (
        table(config, "markup", "goldmark", "renderer").get("hardwraps"),
        table(config, "kramdown").get("hard_wrap"),
    )
    lists = [config.get(key) for key in ("blackfriday", "commonmark", "MARKDOWN", "MD_EXTENSIONS")]
    return any(map(is_on, switches)) or bool(re.search("(?i)hard(line)?break|nl2br", str(lists)))


def hardened(text: str, shelf: Shelf) -> str:
    """The text with a backslash after each line of a paragraph but its last."""

    def ruled(alone: re.Match[str]) -> str:
        """A listing, display or comment on the shelf ends a paragraph, as a rule does."""
        is_block = re.match(r"```|~~~|\$\$|\\begin|<!--|<pre|<s", shelf.pieces[int(alone[2])])
        return f"{alone[1]}___" if is_block else alone[0]

    lines = text.split("\n")
    outline = re.sub(rf"(?m)^([ \t>]*){SLOT.pattern}[ \t]*$", ruled, text)
    for block in blocks.walk(blocks.parse(outline, 1, [])):
        if block.kind == "prose":
            for index in range(block.line - 1, block.line - 1 + block.text.count("\n")):
                if not AS_IT_IS.search(lines[index]):
                    lines[index] = lines[index].rstrip() + "\\"
    return "\n".join(lines)
