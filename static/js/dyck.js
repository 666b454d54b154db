"use strict";
// Dyck words: generator/puzzles/dyck.py and templates/exhibits/dyck/drawings.html, for the browser.
{
  /**
   * @typedef {object} Pair
   * @property {number} opens
   * @property {number} closes
   * @property {Pair | null} parent
   * @property {number} depth
   * @property {number[]} triangle
   */

  const { canvas, label } = Stepper;
  const LABELLED = 12;
  const TINT = `fill="currentColor" fill-opacity=".16"`;

  /** @param {bigint} n */
  const count = (n) => {
    let ways = 1n;
    for (let k = 0n; k < n; k++) ways = (ways * (4n * k + 2n)) / (k + 2n);
    return ways;
  };

  /**
   * @param {bigint} n
   * @param {bigint} index
   */
  const nth = (n, index) => {
    let [word, ways, height, rest] = ["", count(n), 0n, index];
    for (let left = 2n * n; left > 0n; left--) {
      const opening = (ways * (height + 2n) * (left - height)) / (2n * (height + 1n) * left);
      if (rest < opening) [word, ways, height] = [`${word}0`, opening, height + 1n];
      else [word, ways, height, rest] = [`${word}1`, ways - opening, height - 1n, rest - opening];
    }
    return word;
  };

  /** @param {string} word */
  const pairsOf = (word) => {
    /** @type {Pair[]} */
    const pairs = [];
    /** @type {(opens: number, low: number, parent: Pair | null, depth: number) => number} */
    const read = (opens, low, parent, depth) => {
      if (word[opens] !== "0") return 0;
      /** @type {Pair} */
      const pair = { opens, closes: 0, parent, depth, triangle: [] };
      pairs.push(pair);
      const inside = read(opens + 1, low, pair, depth + 1);
      const apex = low + inside + 1;
      pair.closes = opens + 2 * inside + 1;
      const after = read(pair.closes + 1, apex, pair, depth + 1);
      pair.triangle = [low, apex, apex + after + 1];
      return inside + 1 + after;
    };
    read(0, 0, null, 0);
    return pairs;
  };

  /** @param {number} index */
  const marks = (index) => `class="pair-${index % 4}" data-pair="${index}"`;

  /**
   * Draw each pair: its shapes, and the place and size of its number.
   * @param {Pair[]} pairs
   * @param {(pair: Pair, index: number) => [string, number, number, number]} draw
   */
  const each = (pairs, draw) =>
    pairs
      .map((pair, index) => {
        const [shapes, x, y, size] = draw(pair, index);
        const number = pairs.length <= LABELLED ? label(x, y, size, index + 1) : "";
        return `<g ${marks(index)}>${shapes}${number}</g>`;
      })
      .join("");

  /** @param {string} word */
  const outline = (word) => {
    const n = Math.max(word.length / 2, 1);
    const slopes = word.replaceAll("1", " 1 1").replaceAll("0", " 1-1");
    const path = `<path d="M0 0${word && "l"}${slopes}" ${TINT}/>`;
    return canvas([-n / 10, -n * 1.1, n * 2.2, n * 1.2], n / (n <= 15 ? 22 : 60), path);
  };

  /** @type {(pairs: Pair[], n: number, span: number) => string} */
  const mountain = (pairs, n, span) => {
    const layers = each(pairs, ({ opens, closes }, index) => {
      const y = -15 * (2 * index - opens);
      const up = `M${10 * opens} ${y}l10-15`;
      const layer = `<path d="${up}H${10 * closes}l10 15" ${TINT} stroke="none"/>`;
      const slopes = `<path d="${up}M${10 * closes} ${y - 15}l10 15"/>`;
      return [layer + slopes, 5 * (opens + closes + 1), y - 5, Math.min(1.8 * span, 9)];
    });
    return canvas(
      [10 * n - 10.5 * span, -15.5 * span, 21 * span, 16 * span],
      span / (n <= 30 ? 4 : 10),
      layers,
    );
  };

  /** @type {(pairs: Pair[], n: number, span: number) => string} */
  const staircase = (pairs, n, span) => {
    let lines = `M0 0L${10 * n} ${10 * n}`;
    for (let at = 0; n <= 30 && at < 10 * n; at += 10) {
      lines += `M${at} ${at}H${10 * n}M${at + 10} 0V${at + 10}`;
    }
    const mesh = `<path d="${lines}" stroke-width="${span / 16}" opacity=".3"/>`;
    const moves = each(pairs, ({ opens, closes }, index) => {
      const [x, y, size] = [10 * index, 10 * (opens - index), 5 * (closes - opens + 1)];
      const path = `<path d="M${x} ${y}h10M${x + size} ${y + size - 10}v10"/>`;
      return [path, x + 5, y - span, Math.min(1.4 * span, 8)];
    });
    const box = [5 * n - 6 * span, 5 * n - 7 * span, 12 * span, 12.5 * span];
    return canvas(box, span / (n <= 30 ? 4 : 10), mesh + moves);
  };

  /** @type {(pairs: Pair[], n: number, span: number) => string} */
  const tree = (pairs, n, span) => {
    const deepest = Math.max(1, ...pairs.map((pair) => pair.depth));
    const drop = Math.min(Math.floor((10 * span - 10) / deepest), 3 * span + 4);
    const radius = n <= LABELLED ? Math.min(span, 5) : span / (n <= 30 ? 6 : 14);
    /** @param {Pair} pair */
    const at = (pair) => [10 * pair.triangle[1], drop * pair.depth];
    const lines = pairs.map((p) =>
      p.parent ? `M${at(p).join(" ")}L${at(p.parent).join(" ")}` : "",
    );
    const branches = `<path d="M0 0${lines.join("")}" stroke-linecap="butt" opacity=".5"/>`;
    const nodes = each(pairs, (pair) => {
      const [x, y] = at(pair);
      return [`<circle cx="${x}" cy="${y}" r="${radius * 0.9}" fill="#fff"/>`, x, y, 1.25 * radius];
    });
    const box = [5 * n + 5 - 5.5 * span, -span, 11 * span, 11 * span];
    return canvas(box, span / (n <= 30 ? 8 : 20), branches + nodes);
  };

  /** @type {(pairs: Pair[], n: number) => string} */
  const triangulation = (pairs, n) => {
    /** @param {number} index */
    const corner = (index) => {
      const angle = (Math.PI * (2 * index + 1)) / (n + 2);
      return [Math.round(-1000 * Math.sin(angle)), Math.round(-1000 * Math.cos(angle))];
    };
    const triangles = each(pairs, (pair) => {
      const [a, b, c] = pair.triangle.map(corner);
      const [x, y] = [0, 1].map((axis) => (a[axis] + b[axis] + c[axis]) / 3);
      const path = `<path d="M${[a, b, c].flat().join(" ")}Z" ${TINT}/>`;
      return [path, x, y, Math.floor(1800 / (n + 3))];
    });
    const top = `<path d="M${[0, n + 1].flatMap(corner).join(" ")}" stroke-width="60"/>`;
    return canvas([-1060, -1060, 2120, 2120], n <= 30 ? 20 : 8, triangles + top);
  };

  /** @param {Pair[]} pairs */
  const brackets = (pairs) => {
    /** @type {string[]} */
    const letters = [];
    pairs.forEach(({ opens, closes }, index) => {
      const number = pairs.length <= LABELLED ? `<small>${index + 1}</small>` : "";
      letters[opens] = `<span ${marks(index)}>(${number}</span>`;
      letters[closes] = `<span ${marks(index)}>)${number}</span>`;
    });
    return letters.join("");
  };

  /** @param {string} word */
  const draw = (word) => {
    const pairs = pairsOf(word);
    const [n, span] = [pairs.length, Math.max(pairs.length, 3)];
    return {
      word: word || Words.html("dyck_empty_word"),
      brackets: brackets(pairs),
      mountain: mountain(pairs, n, span),
      staircase: staircase(pairs, n, span),
      tree: tree(pairs, n, span),
      triangulation: triangulation(pairs, n),
    };
  };

  for (const root of document.querySelectorAll(".dyck[data-limit]")) {
    if (!(root instanceof HTMLElement)) continue;
    new Stepper(root, "word", (form) => {
      const n = form.whole("n", Words.say("dyck_pairs"), 0n, BigInt(form.field("n").max));
      root.style.setProperty("--tile", `${n <= 5 ? 5.5 : n <= 15 ? 8 : 16}rem`);
      return {
        count: count(n),
        length: 2 * Number(n),
        nth: (index) => nth(n, index),
        draw,
        tile: (word) => `${outline(word)}<span>${word || Words.html("dyck_empty")}</span>`,
        contents: (words) => ({
          fields: { n, words },
          lines: words,
          rows: Stepper.numbered(
            ["word", "brackets"],
            words.map((word) => [word, word.replaceAll("0", "(").replaceAll("1", ")")]),
          ),
        }),
      };
    });
    /** @param {Event} event */
    const light = ({ target }) => {
      const pointed = /** @type {Element} */ (target).closest("[data-pair]");
      for (const shape of root.querySelectorAll("[data-pair]")) {
        const same = shape.getAttribute("data-pair") === pointed?.getAttribute("data-pair");
        shape.classList.toggle("lit", same);
      }
    };
    root.addEventListener("pointerover", light);
    root.addEventListener("mouseleave", light);
  }
}
