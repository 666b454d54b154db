"""In a generated blog, each post has the address that the real tool gives it, or is listed."""

import json
import random
import re
import shutil
import subprocess

import pytest

from support import ROOT, need

POSTS = 60
PLAIN = "Dice nim Two-up it's Zoë Straße café Кости Σοφός x_y 3.5 A&B (a) v2. Ørsted İki"
SIGNS = "? ! + - -- – — 🎲 ❤️ £100 90° ½ x² 50% $5 €9 × → ~ @ , ; = … “a” ¿ © π"
HARD = "C# a/b 数独 ♠ ≤ : %41 a\xa0b <b>c</b> &amp; e\u0301"
ZONES = ["UTC", "America/Los_Angeles", "Asia/Tokyo", "Europe/Paris"]
CATEGORIES = ["Odds", "odds", "Big Games", "Café", "C++", "2024", "Q&A", "x_y", "£ puzzles"]


class Dice(random.Random):
    def words(self, number, is_file=False):
        """They hold the post's number, so that no two posts want one address."""
        pools = self.choices([PLAIN, SIGNS, HARD], [10, 9, 1], k=self.randint(1, 3))
        words = [self.choice(pool.split(" ")) for pool in pools]
        words.insert(self.randint(0, len(words)), f"n{number}n")
        text = self.choice([" ", " ", " ", "-", "  "]).join(words)
        return re.sub(r"[/<>:?]", "", text).strip() if is_file else text

    def day(self):
        month, day = self.choice([(1, 1), (12, 31), (3, 10), (7, 4), (11, 3)])
        return f"{self.randint(2019, 2024)}-{month:02}-{day:02}"

    def time(self, between="T"):
        clock = between + self.choice(["00:30:00", "12:00:00", "23:45:10"])
        zone = self.choice(["", "Z", "-08:00", "+09:00"])
        return self.day() + self.choice(["", clock + zone, clock + zone])

    def some(self, chance, **values):
        return {key: value for key, value in values.items() if self.random() < chance}

    def categories(self):
        names = self.sample(CATEGORIES, self.randint(1, 2))
        return self.choice([names, " ".join(names)])


def source(number, front, bare=()):
    """The keys in `bare` get no quotes, so YAML may read them as something other than text."""
    lines = (
        f"{key}: {value if key in bare else json.dumps(value, ensure_ascii=False)}\n"
        for key, value in front.items()
    )
    return f"---\n{''.join(lines)}---\nPost{number}Here\n"


def jekyll(dice):
    patterns = [
        "/:categories/:year/:month/:day/:title/",
        "/:slugified_categories/:short_year/:y_day/:slug",
        "/:categories/:i_month/:i_day/:hour/:name:output_ext",
    ]
    defaults = [
        {
            "scope": {"path": path},
            "values": dice.some(0.5, categories=dice.categories(), permalink=dice.choice(patterns))
            | dice.some(0.2, category=dice.choice(CATEGORIES)),
        }
        for path in ("", "_posts/old", "maths")
    ]
    config = {
        "url": "https://example.org",
        "timezone": dice.choice(ZONES),
        "permalink": dice.choice(["date", "pretty", "ordinal", "weekdate", "none", *patterns]),
        "defaults": defaults,
    }
    folders = ["_posts", "_posts/old", "maths/_posts", "Big Games/two/_posts"] * 4
    folders += [
        "_posts/_hold",
        "_posts/.trash",
        "_posts/old/_deep",
        "_posts/old/.deep",
        "_x/_posts",
    ]
    posts = {}
    for number in range(POSTS):
        day = dice.day()
        day = dice.choice([day, day, day[2:], day.replace("-0", "-")])
        front = {"title": "T"} | dice.some(0.4, date=dice.time(" "), categories=dice.categories())
        front |= dice.some(0.25, category=dice.categories(), slug=dice.words(number))
        name = f"{dice.choice(folders)}/{day}-{dice.words(number, is_file=True)}.md"
        posts[name] = source(number, front, dice.choice([["date"], []]))
    return {"_config.yml": json.dumps(config, ensure_ascii=False)}, posts


def hugo(dice):
    patterns = {
        "a": "/:slug/",
        "b": "/:year/:month/:day/:title/",
        "c": "/:section/:yearday-:slug/",
        "d": "/:sections/:06/:monthname/:title",
        "e": "/:year/:slug-:day/",
    }
    config = {
        "baseURL": "https://example.org/",
        "timeZone": dice.choice(ZONES),
        "permalinks": patterns,
        "frontmatter": {"date": dice.sample([":filename", ":default"], 2)},
    }
    config |= dice.some(0.25, removePathAccents=True, disablePathToLower=True, uglyURLs=True)
    posts = {}
    for number in range(POSTS):
        day = dice.day()
        start = dice.choice(
            ["", f"{day}-", f"{day}_"] * 5 + [f"{day}-23-30-00-", f"{day}T10-30-00-"]
        )
        name = start + dice.words(number, is_file=True) + dice.choice([".md", ".md", "/index.md"])
        front = {"title": dice.words(number)} | dice.some(0.25, slug=dice.words(number))
        front |= dice.some(0.5 if start else 1, date=dice.time())
        folder = dice.choice([*patterns, "posts", "posts/Old Ones"])
        posts[f"content/{folder}/{name}"] = source(number, front, dice.choice([["date"], []]))
    files = {"config.json": json.dumps(config), "layouts/_default/single.html": "{{ .Content }}"}
    return files, posts


def pelican(dice):
    own = [["c\\+\\+", "cpp"], ["&", "-and-"], ["[^\\w\\s-]", ""], ["[-\\s]+", "_"]]
    pattern = dice.choice(
        ["{date:%Y}/{date:%b}/{date:%d}/{slug}/index.html", "{author}/{slug}.html"]
    )
    config = {
        "SITEURL": "https://example.org",
        "PATH": "content",
        "AUTHOR": "Zoë O'Neil",
        "TIMEZONE": dice.choice(ZONES),
        "THEME": "simple",
        "ARTICLE_URL": "in/{category}/" + pattern,
        "ARTICLE_SAVE_AS": "in/{category}/" + pattern,
    }
    config |= dice.some(0.6, CATEGORY_REGEX_SUBSTITUTIONS=own)
    config |= dice.some(0.2, AUTHOR_REGEX_SUBSTITUTIONS=own, SLUG_REGEX_SUBSTITUTIONS=own)
    config |= dice.some(0.2, SLUGIFY_USE_UNICODE=True, SLUGIFY_PRESERVE_CASE=True)
    config |= dice.some(0.2, SLUGIFY_SOURCE="basename", USE_FOLDER_AS_CATEGORY=False)
    config |= dice.some(0.2, DEFAULT_CATEGORY="All sorts", CATEGORY_SAVE_AS="")
    config |= dice.some(0.2, DEFAULT_METADATA={"category": "Usual"})
    posts = {}
    for number in range(POSTS):
        start = dice.choice(["", f"{dice.day()}-"])
        front = {"Title": dice.words(number)} | dice.some(0.5 if start else 1, Date=dice.time(" "))
        front |= dice.some(0.3, Category=dice.choice(CATEGORIES), Author="Ann & Bo")
        front |= dice.some(0.1, Slug=dice.words(number, is_file=True))
        head = "".join(f"{key}: {value}\n" for key, value in front.items())
        folder = dice.choice(["", "", "Big Games/", "old/C++/"])
        name = f"content/{folder}{start}{dice.words(number, is_file=True)}.md"
        posts[name] = f"{head}\nPost{number}Here\n"
    return {"pelicanconf.py": "".join(f"{k} = {v!r}\n" for k, v in config.items())}, posts


# For each tool: its blog, and the arguments with which it builds that into ../real.
TOOLS = {
    "jekyll": (jekyll, ["build", "--disable-disk-cache", "--destination", "../real"]),
    "hugo": (hugo, ["--noBuildLock", "--destination", "../real"]),
    "pelican": (pelican, ["--output", "../real", "-e", 'INDEX_SAVE_AS=""']),
}


def addresses(folder):
    """The file of each post, by the post's number. Pages that list posts are passed over."""
    found = {}
    for path in folder.rglob("*.htm*"):
        name = path.relative_to(folder).as_posix()
        numbers = (
            set(re.findall(r"Post(\d+)Here", path.read_text("utf-8"))) if path.is_file() else ()
        )
        if len(numbers) == 1 and not re.match(r"(tags|category|author|page)/", name):
            found[int(*numbers)] = name
    return found


def compare(tool, seed, moved, folder):
    """The posts whose address is the real one, those that are only listed, and the rest."""
    make, arguments = TOOLS[tool]
    program = shutil.which(tool, path=ROOT / ".venv/pelican/bin") or shutil.which(tool)
    need(program, tool, "see .ci/run")
    files, posts = make(Dice(seed))
    site = moved(files | posts)
    built = subprocess.run(
        [program, *arguments], cwd=folder / "old", capture_output=True, text=True
    )
    assert built.returncode == 0, built.stdout + built.stderr
    real, ours = addresses(folder / "real"), addresses(site.output)
    assert len(real) > POSTS / 2
    same, listed, wrong = [], [], []
    for number, name in enumerate(posts):
        theirs, own = real.get(number), ours.get(number)
        # To publish what the old tool held back is wrong, even if it is listed.
        is_listed = theirs and f"/old/{name}:" in site.notes
        group = same if own == theirs else listed if is_listed else wrong
        group.append((name, posts[name], theirs, own))
    return same, listed, wrong


@pytest.mark.slow
@pytest.mark.parametrize("tool", TOOLS)
def test_addresses_are_the_real_tools_or_are_listed(moved, tmp_path, tool):
    same, _, wrong = compare(tool, 1, moved, tmp_path)
    assert wrong == []
    # Hugo before 0.123 spells about a quarter of these names otherwise, and those are listed.
    assert len(same) >= POSTS * 2 / 3
