"""Number the footnotes, and keep one that only a spoiler mentions inside that spoiler."""

import re
from itertools import count

from generator.content.slugs import slugify
from generator.errors import Problem
from generator.markup.scope import Scope

NOTE = re.compile("\x0enote ([0-9a-f]+)\x0f(.*?)\x0e/note\x0f", re.DOTALL)
STEP = re.compile("\x0e(ref|spoiler|end) ([0-9a-f]+)\x0f")


def place(scope: Scope, html: str, homes: dict[str, tuple[int, ...]]) -> str:
    """`homes` has, for each label, the spoilers inside which its text was written."""
    texts = {bytes.fromhex(code).decode(): text for code, text in NOTE.findall(html)}
    html = NOTE.sub("", html)
    prefix = slugify(scope.document.url)  # several posts share the feed
    numbers = count(1)
    # The numbered notes of the page, and of each spoiler that is open at this point.
    regions = [{label: next(numbers) for label in _in_the_open(html, texts)}]
    spoilers: list[int] = []
    mentioned = set()

    def step(match: re.Match[str]) -> str:
        if match[1] == "spoiler":
            spoilers.append(int(match[2]))
            regions.append({})
            return match[0]
        if match[1] == "end":
            notes = close_region()
            spoilers.pop()
            return notes + match[0]
        label = bytes.fromhex(match[2]).decode()
        if not set(homes[label]) <= set(spoilers):
            message = f"the text of [^{label}] is inside a hint or solution; move it out"
            scope.complain(Problem(message), f"[^{label}]")
        region = next((region for region in regions if label in region), regions[-1])
        number = region[label] = region.get(label) or next(numbers)
        back = ""
        if region is regions[-1] and number not in mentioned:
            mentioned.add(number)
            back = f' id="ref_{prefix}-{number}"'
        return f'<sup><a{back} href="#note_{prefix}-{number}">{number}</a></sup>'

    def close_region() -> str:
        notes: list[dict[str, object]] = []
        while len(notes) < len(regions[-1]):  # it grows if a note mentions another
            label, number = list(regions[-1].items())[len(notes)]
            text = STEP.sub(step, texts[label])
            notes.append({"id": f"{prefix}-{number}", "n": number, "html": text})
        regions.pop()
        return scope.render("footnotes.html", notes=notes) if notes else ""

    return STEP.sub(step, html) + close_region()


def _in_the_open(html: str, texts: dict[str, str]) -> list[str]:
    """The labels mentioned outside every spoiler, or in the text of a note that is."""
    labels: dict[str, None] = {}
    queue = [html]
    for text in queue:
        depth = 0
        for kind, code in STEP.findall(text):
            depth += {"spoiler": 1, "end": -1, "ref": 0}[kind]
            if (
                kind == "ref"
                and not depth
                and (label := bytes.fromhex(code).decode()) not in labels
            ):
                labels[label] = None
                queue.append(texts[label])
    return list(labels)
