// The odds of any roll that a reader types. This redraws what templates/exhibits/odds.html draws,
// from the same data as generator/exhibits/odds.py and generator/puzzles/odds_table.py make.
"use strict";
{
  /** @typedef {{roll: string, ways: Map<number, bigint>, total: bigint, mean: string, explodes: boolean, fraction: (ways: bigint) => string}} Summary */
  /** @typedef {{percent: string, fraction: string | null, bar: number}} Cell */
  /** @typedef {"exactly" | "at_least" | "at_most"} Kind */
  /** @typedef {{low: number, high: number} & Record<Kind, Cell[]>} Row */
  /** @typedef {{rolls: Summary[], rows: Row[], shortened: boolean}} Worked */
  /** @typedef {Worked & {target: number | null, reached: string[][]}} Figure */

  const { say, html, escaped, number } = Words;
  const MOST_ROLLS = 6;
  /** @type {Kind[]} */
  const KINDS = ["exactly", "at_least", "at_most"];

  /** @type {(ways: bigint, total: bigint, scale: bigint) => bigint} */
  const rounded = (ways, total, scale) => (2n * ways * scale + total) / (2n * total);

  /** @type {(ways: bigint, total: bigint) => string} */
  const decimal = (ways, total) => {
    const n = rounded(ways < 0 ? -ways : ways, total, 100n);
    return `${ways < 0 && n ? "-" : ""}${n / 100n}.${`${n % 100n}`.padStart(2, "0")}`;
  };

  /** @type {(fraction: string) => string} */
  const asDecimal = (fraction) => {
    const [top, bottom = 1n] = fraction.split("/").map(BigInt);
    return decimal(top, bottom);
  };

  /** @type {(ways: bigint, total: bigint) => string} */
  const percent = (ways, total) => {
    if (!ways || ways === total) return ways ? "100" : "0";
    const text = decimal(100n * ways, total);
    return { "0.00": "<0.01", "100.00": ">99.99" }[text] ?? text;
  };

  /**
   * Fractions of a total, in lowest terms. A total is a product of small numbers, and cancelling
   * its few primes is far quicker than Euclid's method.
   * @type {(total: bigint) => (ways: bigint) => string}
   */
  const fractionsOf = (total) => {
    /** @type {bigint[]} */
    const primes = [];
    for (let [rest, p] = [total, 2n]; rest > 1n; p++) {
      if (rest % p === 0n) primes.push(p);
      while (rest % p === 0n) rest /= p;
    }
    return (ways) => {
      if (ways % total === 0n) return `${ways / total}`;
      let [a, b] = [ways, total];
      for (const p of primes) while (a % p === 0n && b % p === 0n) [a, b] = [a / p, b / p];
      return `${a}/${b}`;
    };
  };

  /** @type {(roll: string) => Summary} */
  const summary = (roll) => {
    const ways = Odds.weights(roll);
    let [total, sum] = [0n, 0n];
    for (const [result, n] of ways) [total, sum] = [total + n, sum + BigInt(result) * n];
    const fraction = fractionsOf(total);
    const explodes = /!(?!=[^=])/.test(roll.replaceAll(" ", ""));
    return { roll, ways, total, mean: fraction(sum), explodes, fraction };
  };

  /** @type {(results: number[]) => number[][]} */
  const bands = (results) => {
    const span = results[results.length - 1] - results[0];
    let width = 1;
    for (let i = 0; results.length > 200 && span / width >= 100; i++)
      width = [2, 5, 10][i % 3] * 10 ** Math.floor(i / 3);
    const spans = new Map();
    for (const result of results) {
      const band = Math.floor(result / width);
      spans.set(band, [spans.get(band)?.[0] ?? result, result]);
    }
    return [...spans.values()];
  };

  /** @type {(roll: Summary, spans: number[][]) => bigint[][]} The ways for each kind, in each span. */
  const tallies = ({ ways, total }, spans) => {
    const pairs = [...ways];
    let [next, upto] = [0, 0n];
    return spans.map(([, high]) => {
      const below = upto;
      while (pairs[next]?.[0] <= high) upto += pairs[next++][1];
      return [upto - below, total - below, upto];
    });
  };

  /** @type {(roll: Summary) => [number, ...bigint[]][]} */
  const everyResult = (roll) => {
    const spans = [...roll.ways.keys()].map((result) => [result, result]);
    return tallies(roll, spans).map((ways, i) => [spans[i][0], ...ways]);
  };

  /** @type {(expressions: string[]) => Worked} */
  const work = (expressions) => {
    Odds.check(...expressions);
    const rolls = expressions.map(summary);
    const results = new Set(rolls.flatMap(({ ways }) => [...ways.keys()]));
    const spans = bands([...results].sort((a, b) => a - b));
    const columns = rolls.map((roll) => tallies(roll, spans));
    const peak = columns
      .flatMap((column, r) => column.map(([ways]) => [ways, rolls[r].total]))
      .reduce((a, b) => (a[0] * b[1] < b[0] * a[1] ? b : a));
    const rows = spans.map(([low, high], i) => {
      const [exactly, at_least, at_most] = [peak, [1n, 1n], [1n, 1n]].map(([full, of], kind) =>
        rolls.map(({ total, fraction }, r) => {
          const ways = columns[r][i][kind];
          const [exact, bar] = [fraction(ways), Number(rounded(ways * of, total * full, 100n))];
          return { percent: percent(ways, total), fraction: exact.length > 25 ? null : exact, bar };
        }),
      );
      return { low, high, exactly, at_least, at_most };
    });
    const isShort = (/** @type {Row} */ row) =>
      row.low < row.high || KINDS.some((kind) => row[kind].some((cell) => !cell.fraction));
    return { rolls, rows, shortened: rows.some(isShort) };
  };

  /** @type {(text: string) => string} */
  const percentage = (text) => html("percent", { number: escaped(number(text)) });
  /** @type {(text: string) => string} */
  const small = (text) => `<small>${text.replace("/", "/<wbr>")}</small>`;

  /** @type {(label: string, value: string, exact: string) => string} */
  const fact = (label, value, exact) => {
    let more = exact.includes("/") ? ` ${small(`(${exact})`)}` : "";
    if (exact.length > 60)
      more = ` <details><summary>${html("odds_fraction")}</summary>${small(exact)}</details>`;
    return `<div><dt>${escaped(label)}</dt><dd>${value}${more}</dd></div>`;
  };

  /** @type {(figure: Figure, label: string, heads: string[], kinds: Kind[]) => string} */
  const table = ({ rows, target }, label, heads, kinds) => {
    const cell = (/** @type {Cell} */ { percent, fraction, bar }) =>
      `<td style="--bar:${bar}%">${percentage(percent)}${fraction?.includes("/") ? ` <br>${small(fraction)}` : ""}</td>`;
    const body = rows.map((row) => {
      const [low, high] = [number(row.low), number(row.high)];
      const isTarget = target !== null && row.low <= target && target <= row.high;
      const head = escaped(low === high ? low : say("from_to", { low, high }));
      const cells = kinds.flatMap((kind) => row[kind].map(cell)).join("");
      return `<tr${isTarget ? ' class="odds-target"' : ""}><th scope="row">${head}</th>${cells}</tr>`;
    });
    const head = [say("odds_result"), ...heads].map((h) => `<th scope="col">${escaped(h)}</th>`);
    return `<div class="scroll" tabindex="0" role="group" aria-label="${escaped(label)}"><table style="--columns:${heads.length}"><thead><tr>${head.join("")}</tr></thead><tbody>${body.join("")}</tbody></table></div>`;
  };

  /** @type {(figure: Figure, isOpen: (kind: Kind) => boolean) => string} */
  const drawing = (figure, isOpen) => {
    const { rolls, reached, target } = figure;
    const names = rolls.map(({ roll }) => roll);
    const titles = [say("odds_exactly"), say("odds_at_least"), say("odds_at_most")];
    const means = rolls.map(({ roll, mean }) => {
      const value = number(asDecimal(mean).replace(/\.?0?0$/, ""));
      return fact(say("odds_mean", { roll }), escaped(value), mean);
    });
    const targets = reached.map(([share, exact], r) => {
      const label = say("odds_reached", { roll: names[r], target: number(target ?? 0) });
      return fact(label, percentage(share), exact);
    });
    const fold = (/** @type {Kind} */ kind, /** @type {number} */ k) =>
      `<details class="odds-${kind}"${isOpen(kind) ? " open" : ""}><summary>${escaped(titles[k])}</summary>${table(figure, titles[k], names, [kind])}</details>`;
    return [
      ...[means, targets].map((facts) => facts[0] && `<dl class="facts">${facts.join("")}</dl>`),
      names.length > 1 ? KINDS.map(fold).join("") : table(figure, names[0], titles, KINDS),
      rolls.some((roll) => roll.explodes) ? `<p class="caption">${html("odds_explodes")}</p>` : "",
      figure.shortened ? `<p class="caption">${html("odds_shortened")}</p>` : "",
    ].join("");
  };

  /** @type {(roll: Summary) => string} */
  const asText = (roll) => {
    const results = everyResult(roll);
    const width = results.reduce((most, [result]) => Math.max(most, `${result}`.length), 6);
    const [, peak] = results.reduce((a, b) => (b[1] > a[1] ? b : a));
    const lines = results.map(([result, ...ways]) => {
      const percents = ways.map((n) => `${percent(n, roll.total).padStart(9)}%`).join("");
      const bar = "#".repeat(Number(rounded(ways[0], peak, 20n))).padEnd(20);
      return `${`${result}`.padStart(width)}${percents}  ${bar}  ${roll.fraction(ways[0])}`;
    });
    return [
      roll.roll,
      `${"Result".padStart(width)}   Exactly  At least   At most${"Fraction".padStart(32)}`,
      ...lines,
      `Mean: ${roll.mean}${roll.mean.includes("/") ? ` (${asDecimal(roll.mean)})` : ""}`,
      roll.explodes ? "An exploding die stops after 9 extra rolls.\n" : "",
    ].join("\n");
  };

  /** @type {(figure: Figure) => string} */
  const asJson = (figure) => {
    const { mean, ways, fraction } = figure.rolls[0];
    const chances = new Map([...ways].map(([result, n]) => [result, fraction(n)]));
    const data = { mean, chances, at_least: figure.reached[0]?.[1] ?? null, ...figure };
    return JSON.stringify(data, (_, value) => {
      if (value instanceof Map) return Object.fromEntries(value);
      return typeof value !== "bigint" ? value : value > 2n ** 53n ? `${value}` : Number(value);
    });
  };

  /** @type {(figure: Figure) => string} */
  const asCsv = ({ rolls }) =>
    FigureState.csv([
      ["Roll", "Result", "Ways", "Ways at least", "Ways at most", "Out of"],
      ...rolls.flatMap((roll) => everyResult(roll).map((row) => [roll.roll, ...row, roll.total])),
    ]);

  for (const root of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".odds"))) {
    const results = /** @type {HTMLElement} */ (root.querySelector(".odds-results"));
    // On a gallery's page, the heading describes the built rolls.
    const heading = root.closest(".prose") ? null : document.querySelector("h1");
    const [builtHeading, builtTitle] = [heading?.textContent ?? "", document.title];
    const builtRolls = root.querySelector("input")?.defaultValue;
    /** @type {{text: string, worked: Worked} | undefined} So that a new target costs no work. */
    let last;

    /** @type {(text: string) => Worked} */
    const readRolls = (text) => {
      if (last?.text === text) return last.worked;
      // A comma parts two rolls as well, unless it is among a die's faces.
      const parts = text.split(/;|,(?![^{]*\})/).map((part) => part.trim().replace(/\s+/g, " "));
      const rolls = parts.filter(Boolean);
      if (rolls.length > MOST_ROLLS)
        FigureState.refuse("roll", say("odds_too_many", { count: MOST_ROLLS }));
      try {
        last = { text, worked: work(rolls.length ? rolls : [""]) };
        return last.worked;
      } catch (error) {
        return FigureState.refuse("roll", /** @type {Error} */ (error).message);
      }
    };

    /** @type {(settings: Record<string, string>) => Figure} */
    const read = (settings) => {
      const worked = readRolls(settings.roll);
      const typed = Words.unmarked(settings.target).replace("−", "-");
      if (!typed) return { ...worked, target: null, reached: [] };
      if (!/^[-+]?\d+$/.test(typed) || Math.abs(+typed) > 1e15)
        FigureState.refuse("target", say("odds_faulty_target"));
      const reached = worked.rolls.map(({ ways, total, fraction }) => {
        const enough = [...ways].reduce((sum, [n, w]) => (n >= +typed ? sum + w : sum), 0n);
        return [percent(enough, total), fraction(enough)];
      });
      return { ...worked, target: +typed, reached };
    };

    new FigureState(root, {
      name: "odds",
      fields: root.querySelectorAll("input"),
      results: ".odds-results",
      read,
      draw: (figure) => {
        const first = figure.reached.length ? "at_least" : "exactly";
        const isOpen = (/** @type {Kind} */ kind) =>
          results.querySelector(`.odds-${kind}`)?.hasAttribute("open") ?? kind === first;
        results.innerHTML = drawing(figure, isOpen);
        if (!heading) return;
        const rolls = figure.rolls.map(({ roll }) => roll).join("; ");
        heading.textContent = rolls === builtRolls ? builtHeading : say("odds_title", { rolls });
        document.title = builtTitle.replace(builtHeading, heading.textContent);
      },
      files: (figure) => ({
        name: `odds-${figure.rolls.map(({ roll }) => roll.replace(/[^\w+!-]+/g, "_")).join("-vs-")}`,
        json: () => asJson(figure),
        csv: () => asCsv(figure),
        txt: () => figure.rolls.map(asText).join("\n"),
      }),
    }).start();
    root.querySelector(".controls")?.removeAttribute("hidden");
  }
}
