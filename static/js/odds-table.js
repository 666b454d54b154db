"use strict";
// The odds of some rolls, laid out to read. This follows generator/puzzles/odds_table.py and
// generator/exhibits/odds.py.

/** @typedef {{roll: string, ways: Map<number, bigint>, total: bigint, mean: string, explodes: boolean, fraction: (ways: bigint) => string}} OddsSummary */
/** @typedef {{percent: string, fraction: string | null, bar: number}} OddsCell */
/** @typedef {"exactly" | "at_least" | "at_most"} OddsKind */
/** @typedef {{low: number, high: number} & Record<OddsKind, OddsCell[]>} OddsRow */
/** @typedef {{rolls: OddsSummary[], rows: OddsRow[], shortened: boolean, readings: Explained[]}} OddsWorked */
/** @typedef {{target: number | null, percent: string, fraction: string} | null} Headline */
/** @typedef {OddsWorked & {target: number | null, reached: string[][], headlines: Headline[]}} OddsFigure */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
const OddsTable = (() => {
  /** @type {OddsKind[]} */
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

  /** @type {(roll: string) => OddsSummary} */
  const summary = (roll) => {
    const ways = Odds.weights(roll);
    let [total, sum] = [0n, 0n];
    for (const [result, n] of ways) [total, sum] = [total + n, sum + BigInt(result) * n];
    const fraction = fractionsOf(total);
    const explodes = RollTree.explodes(RollNotation.attempt(roll).roll);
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

  /** @type {(roll: OddsSummary, spans: number[][]) => bigint[][]} The ways for each kind, in each span. */
  const tallies = ({ ways, total }, spans) => {
    const pairs = [...ways];
    let [next, upto] = [0, 0n];
    return spans.map(([, high]) => {
      const below = upto;
      while (pairs[next]?.[0] <= high) upto += pairs[next++][1];
      return [upto - below, total - below, upto];
    });
  };

  /** @type {(roll: OddsSummary) => [number, ...bigint[]][]} */
  const everyResult = (roll) => {
    const spans = [...roll.ways.keys()].map((result) => [result, result]);
    return tallies(roll, spans).map((ways, i) => [spans[i][0], ...ways]);
  };

  /** @type {(expressions: string[]) => OddsWorked} */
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
    const isShort = (/** @type {OddsRow} */ row) =>
      row.low < row.high || KINDS.some((kind) => row[kind].some((cell) => !cell.fraction));
    const readings = expressions.map(RollWords.explained);
    return { rolls, rows, shortened: rows.some(isShort), readings };
  };

  /** @type {(roll: OddsSummary, target: number) => string[]} As a percentage, and as a fraction. */
  const atLeast = ({ ways, total, fraction }, target) => {
    const enough = [...ways].reduce((sum, [n, w]) => (n >= target ? sum + w : sum), 0n);
    return [percent(enough, total), fraction(enough)];
  };

  /** @type {(summary: OddsSummary, given: number | null) => Headline} */
  const headline = (summary, given) => {
    const { roll, target: own } = RollNotation.attempt(summary.roll);
    const isComparison = RollTree.precedence(roll) === 0;
    const target = isComparison ? null : (own ?? given);
    if (target === null && !isComparison) return null;
    const [percent, fraction] = atLeast(summary, target ?? 1);
    return { target, percent, fraction };
  };

  /** @type {(worked: OddsWorked, given: number | null) => OddsFigure} */
  const aimed = (worked, given) => {
    const target = RollNotation.attempt(worked.rolls[0].roll).target ?? given;
    const reached = target === null ? [] : worked.rolls.map((roll) => atLeast(roll, target));
    const headlines = worked.rolls.map((roll) => headline(roll, given));
    return { ...worked, target, reached, headlines };
  };

  const MOST_ROLLS = 6;

  /** @type {(text: string, offers: Element) => OddsWorked} A refusal leaves its offers there. */
  const typedRolls = (text, offers) => {
    const rolls = RollNotation.several(text);
    if (rolls.length > MOST_ROLLS)
      FigureState.refuse("roll", Words.say("odds_too_many", { count: MOST_ROLLS }));
    try {
      return work(rolls.length ? rolls : [""]);
    } catch (slip) {
      if (!(slip instanceof RollError)) throw slip;
      offers.innerHTML = rolls.map(RollWords.offers).join("");
      return FigureState.refuse("roll", slip.message);
    }
  };

  /** @type {(text: string) => number | null} The target that a reader has typed, if any. */
  const typedTarget = (text) => {
    const bare = NumberBox.bare(text).replace("−", "-");
    if (!bare) return null;
    if (/^[-+]?\d+$/.test(bare) && Math.abs(+bare) <= 1e15) return +bare;
    return FigureState.refuse("target", NumberBox.why(Words.say("odds_faulty_target"), text));
  };

  return {
    KINDS,
    rounded,
    decimal,
    asDecimal,
    percent,
    everyResult,
    atLeast,
    work,
    aimed,
    typedRolls,
    typedTarget,
  };
})();
