"""Each genre's rules again, as plainly as they can be put, for grids small enough to try it all.

`sample(genre, random)` gives a puzzle's parameters and the set of all its solutions, as rows.
It shares no code with the engine. Cells here are (row, column).
"""

import json
import shutil
import subprocess
from functools import cache
from itertools import combinations, pairwise, permutations, product
from math import prod

from support import ROOT, need

WAYS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}


def sample(genre, random):
    return globals()[genre](random)


def values_of(rows, genre, places):
    """A solution as the value at each of the player's places."""
    at = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row.split())}

    def value(y, x):
        before, after = (at.get(((y + i) // 2, (x + i) // 2), ".") for i in (-1, 0))
        if genre in ("slitherlink", "shikaku"):
            return int(before != after)
        if genre == "masyu":
            return int("es"[x % 2] in before)
        if genre == "hashi":
            return ("-=", "|H")[x % 2].find(after) + 1
        return int(after) if after.isdigit() else int(after != ".")

    return [value(*place) for place in places]


def cells(high, wide):
    return list(product(range(high), range(wide)))


def spelt(high, wide, spell):
    return tuple(" ".join(str(spell((r, c))) for c in range(wide)) for r in range(high))


def text(high, wide, clues):
    return "\n".join(spelt(high, wide, lambda cell: clues.get(cell, ".")))


def marked(high, wide, sets, mark):
    return {spelt(high, wide, lambda cell, s=s: mark if cell in s else ".") for s in sets}


def beside(cell):
    return [(cell[0] + i, cell[1] + j) for i, j in WAYS.values()]


def groups(some):
    left, found = set(some), []
    while left:
        group = [min(left)]
        for cell in group:
            group += [other for other in beside(cell) if other in left and other not in group]
        left -= set(group)
        found.append(set(group))
    return found


def subsets(some):
    return (set(s) for size in range(len(some) + 1) for s in combinations(some, size))


def thinned(random, clues, others):
    """Some of the clues, and now and then a wrong one."""
    share = random.choice([0.2, 0.5, 0.9])
    kept = {at: clue for at, clue in clues.items() if random.random() < share}
    if kept and random.random() < 0.2:
        kept[random.choice(list(kept))] = random.choice(others)
    return kept


@cache
def loops():
    """The cells inside each loop on 3 by 4."""
    padded = {(r - 1, c - 1) for r, c in cells(5, 6)}
    return [s for s in subsets(cells(3, 4)) if len(groups(s)) == len(groups(padded - s)) == 1]


def slitherlink(random):
    def count(inside, cell):
        return sum((other in inside) != (cell in inside) for other in beside(cell))

    hidden = random.choice(loops())
    clues = thinned(random, {cell: count(hidden, cell) for cell in cells(3, 4)}, range(4))
    found = [s for s in loops() if all(count(s, at) == n for at, n in clues.items())]
    return {"grid": text(3, 4, clues)}, marked(3, 4, found, "#")


@cache
def tours():
    """Each loop through 4 by 5 cells, as the ways out of each cell, and the circles it allows."""
    found = []
    for inside in loops():
        ways = {}
        for r, c in cells(4, 5):
            ring = [f in inside for f in [(r - 1, c - 1), (r - 1, c), (r, c), (r, c - 1)]]
            ways[r, c] = "".join(w for i, w in enumerate("nesw") if ring[i] != ring[(i + 1) % 4])
        straight = {cell for cell in ways if ways[cell] in ("ns", "ew")}
        circles = {}
        for (r, c), out in ways.items():
            go_on = [(r + WAYS[way][0], c + WAYS[way][1]) in straight for way in out]
            if out and ((r, c) in straight) != all(go_on):
                circles[r, c] = "b" if all(go_on) else "w"
        found.append((ways, circles))
    return found


def masyu(random):
    clues = thinned(random, random.choice(tours())[1], "wb")
    found = [ways for ways, circles in tours() if clues.items() <= circles.items()]
    return {"grid": text(4, 5, clues)}, {spelt(4, 5, lambda c, w=w: w[c] or ".") for w in found}


def hashi(random):
    islands = sorted(random.sample([(2 * r, 2 * c) for r, c in cells(3, 4)], 7))
    spans = {}
    for a, b in combinations(islands, 2):
        box = product(range(a[0], b[0] + 1), range(a[1], b[1] + 1))
        over = set(box) - {a, b}
        if (a[0] == b[0] or a[1] == b[1]) and over.isdisjoint(islands):
            spans[a, b] = over
    hidden = {span: random.choice([0, 1, 1, 1, 2]) for span in spans}
    clues = {at: sum(n for span, n in hidden.items() if at in span) or 1 for at in islands}
    found = set()
    for counts in product(range(3), repeat=len(spans)):
        built = {span: n for span, n in zip(spans, counts, strict=True) if n}
        if any(sum(n for span, n in built.items() if at in span) != clues[at] for at in islands):
            continue
        reached = {islands[0]}
        for _ in islands:
            reached |= {end for span in built if reached & set(span) for end in span}
        under = [
            (cell, ("|H", "-=")[a[0] == b[0]][n - 1])
            for (a, b), n in built.items()
            for cell in spans[a, b]
        ]
        if len(reached) == len(islands) and len(dict(under)) == len(under):
            found.add(tuple(text(5, 7, dict(under)).split("\n")))
    return {"grid": text(5, 7, clues)}, found


@cache
def skies(size, stars):
    rows = [s for s in combinations(range(size), stars) if all(b - a > 1 for a, b in pairwise(s))]
    found = [()]
    for _ in range(size):
        found = [
            (*sky, row)
            for sky in found
            for row in rows
            if all(abs(a - b) > 1 for a in row for above in sky[-1:] for b in above)
            and all(sum(c in above for above in sky) < stars for c in row)
        ]
    return [{(r, c) for r, row in enumerate(sky) for c in row} for sky in found]


def starbattle(random):
    size, stars = random.choice([(5, 1), (6, 1), (6, 1), (8, 2)])
    labels = {cell: cell[0] for cell in cells(size, size)}
    for _ in range(300 if stars == 1 else 25):
        cell = random.choice(list(labels))
        rest = [other for other in labels if labels[other] == labels[cell] and other != cell]
        if len(groups(rest)) == 1:
            labels[cell] = labels.get(random.choice(beside(cell)), labels[cell])
    wanted = sorted([*range(size)] * stars)
    found = [sky for sky in skies(size, stars) if sorted(map(labels.get, sky)) == wanted]
    return {"regions": text(size, size, labels), "stars": stars}, marked(size, size, found, "*")


def akari(random):
    blocks = random.sample(cells(3, 4), 3)
    white = [cell for cell in cells(3, 4) if cell not in blocks]

    def sees(a, b):
        box = product(*(range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True)))
        return (a[0] == b[0] or a[1] == b[1]) and set(box).isdisjoint(blocks)

    lit = [
        lamps
        for lamps in subsets(white)
        if not any(sees(a, b) for a, b in combinations(lamps, 2))
        and all(any(sees(cell, lamp) for lamp in lamps) for cell in white)
    ]
    hidden = random.choice(lit)
    clues = thinned(random, {at: len(hidden & set(beside(at))) for at in blocks}, range(5))
    found = [s for s in lit if all(len(s & set(beside(at))) == n for at, n in clues.items())]
    return {"grid": text(3, 4, dict.fromkeys(blocks, "#") | clues)}, marked(3, 4, found, "*")


@cache
def scatterings():
    apart = (s for s in subsets(cells(3, 4)) if all(s.isdisjoint(beside(cell)) for cell in s))
    return [s for s in apart if len(groups(set(cells(3, 4)) - s)) == 1]


def hitori(random):
    numbers = {cell: random.randint(1, 5) for cell in cells(3, 4)}
    twins = [
        {a, b}
        for a, b in combinations(numbers, 2)
        if numbers[a] == numbers[b] and (a[0] == b[0] or a[1] == b[1])
    ]
    found = [shaded for shaded in scatterings() if all(shaded & pair for pair in twins)]
    return {"grid": text(3, 4, numbers)}, marked(3, 4, found, "#")


@cache
def seas():
    pools = [{(r + i, c + j) for i, j in cells(2, 2)} for r, c in cells(2, 3)]
    whole = (s for s in subsets(cells(3, 4)) if len(groups(s)) <= 1)
    return [(s, groups(set(cells(3, 4)) - s)) for s in whole if not any(p <= s for p in pools)]


def nurikabe(random):
    clues = {
        random.choice(sorted(island)): random.choice([len(island)] * 4 + ["?", 2])
        for island in random.choice(seas())[1]
    }

    def fits(island):
        return [clues[at] for at in island if at in clues] in ([len(island)], ["?"])

    found = [sea for sea, isles in seas() if sea.isdisjoint(clues) and all(map(fits, isles))]
    return {"grid": text(3, 4, clues)}, marked(3, 4, found, "#")


@cache
def tilings(left):
    if not left:
        return [()]
    r, c = min(left)
    boxes = ({(r + i, c + j) for i, j in cells(h + 1, w + 1)} for h, w in cells(3, 4))
    return [(box, *rest) for box in boxes if box <= left for rest in tilings(left - box)]


def shikaku(random):
    every = tilings(frozenset(cells(3, 4)))
    hidden = min(random.sample(every, 30), key=len)
    clues = {random.choice(sorted(box)): len(box) for box in hidden}
    if random.random() < 0.3:
        clues = dict(zip(random.sample(cells(3, 4), len(clues)), clues.values(), strict=True))
    found = [t for t in every if all([clues[at] for at in b if at in clues] == [len(b)] for b in t)]
    numbered = ({cell: n for n, box in enumerate(t, 1) for cell in box} for t in found)
    return {"grid": text(3, 4, clues)}, {spelt(3, 4, each.get) for each in numbered}


def kakuro(random):
    white = [(r + 1, c + 1) for r, c in cells(2, 3)] + random.choice([[], [(3, 1)], [(2, 4)]])
    hidden, choice = {}, random.choice([2, 9])  # low digits make a unique one likelier
    for r, c in white:
        used = {n for at, n in hidden.items() if at[0] == r or at[1] == c}
        hidden[r, c] = random.choice([n for n in range(1, 10) if n not in used][:choice])
    runs = {(0, c): [at for at in white if at[1] == c] for _, c in white}
    runs |= {(r, 0): [at for at in white if at[0] == r] for r, _ in white}
    runs = {(1, 4) if at == (0, 4) else at: run for at, run in runs.items()}
    sums = {at: sum(map(hidden.get, run)) for at, run in runs.items()}
    sums[1, 0] += random.random() < 0.2
    found = [{}]
    for cell in sorted(white, key=lambda at: at[1]):
        found = [each | {cell: n} for each in found for n in range(1, 10)]
        for at, run in runs.items():
            digits = [[each[c] for c in run if c in each] for each in found]
            found = [
                each
                for each, own in zip(found, digits, strict=True)
                if len(set(own)) == len(own) and (len(own) < len(run) or sum(own) == sums[at])
            ]
    clues = {at: f"{n}\\" if at[1] else f"\\{n}" for at, n in sums.items()}
    grid = spelt(4, 5, lambda cell: "." if cell in white else clues.get(cell, "#"))
    return {"grid": "\n".join(grid)}, {spelt(4, 5, lambda c, e=e: e.get(c, "#")) for e in found}


@cache
def latin_squares():
    found = [()]
    for _ in range(4):
        found = [
            (*rows, row)
            for rows in found
            for row in permutations(range(1, 5))
            if all(a != b for above in rows for a, b in zip(above, row, strict=True))
        ]
    return [{(r, c): rows[r][c] for r, c in cells(4, 4)} for rows in found]


def calcudoku(random):
    def results(digits):
        found = {"+": sum(digits), "x": prod(digits)}
        if len(digits) == 2:
            found["-"] = max(digits) - min(digits)
            found["/"] = max(digits) / min(digits)
        return {sign: int(n) for sign, n in found.items() if n == int(n)}

    colours = {cell: random.randrange(3) for cell in cells(4, 4)}
    cages = [sorted(g) for n in range(3) for g in groups(c for c in colours if colours[c] == n)]
    hidden, clues, found = random.choice(latin_squares()), {}, latin_squares()
    for cage in cages:
        sign, target = random.choice(list(results([hidden[at] for at in cage]).items()))
        sign, target = random.choice([sign, sign, ""]), target + (random.random() < 0.03)
        clues[random.choice(cage)] = f"{target}{sign}"
        made = [results([square[at] for at in cage]) for square in found]
        found = [
            square
            for square, each in zip(found, made, strict=True)
            if target in ([each.get(sign)] if sign else each.values())
        ]
    labels = {cell: n for n, cage in enumerate(cages) for cell in cage}
    given = {"regions": text(4, 4, labels), "grid": text(4, 4, clues)}
    return given, {spelt(4, 4, square.get) for square in found}


def skyscrapers(random):
    def seen(square, side, i):
        line = [square[(j, i) if side in ("top", "bottom") else (i, j)] for j in range(4)]
        line = line[::-1] if side in ("bottom", "right") else line
        return len({max(line[: j + 1]) for j in range(4)})

    sides, hidden = ("top", "bottom", "left", "right"), random.choice(latin_squares())
    views = {(side, i): seen(hidden, side, i) for side in sides for i in range(4)}
    clues = thinned(random, views, range(1, 5))
    givens = dict(random.sample(list(hidden.items()), random.randrange(2)))
    found = [
        square
        for square in latin_squares()
        if givens.items() <= square.items() and all(seen(square, *at) == clues[at] for at in clues)
    ]
    given = {side: " ".join(str(clues.get((side, i), ".")) for i in range(4)) for side in sides}
    return given | {"grid": text(4, 4, givens)}, {spelt(4, 4, square.get) for square in found}


def in_the_player(jobs):
    """What static/js/pencil-rules.js says of each job's grids."""
    script = [ROOT / "tests/pencil/rules.js", ROOT / "static/js/pencil-rules.js"]
    command = [need(shutil.which("node"), "Node.js", "install it"), *script]
    done = subprocess.run(command, input=json.dumps(jobs).encode(), capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return json.loads(done.stdout)
