"use strict";
// The value of a guess such as 15!/(6!9!), by the grammar of generator/markup/fences/arithmetic.py.

/** @typedef {[top: bigint, bottom: bigint]} Quotient Its bottom is positive. It may not be in lowest terms. */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
const AnswerSums = (() => {
  // These limits keep 9^9^9 from hanging the page.
  const [MOST_CHARACTERS, MOST_BITS, MOST_FACTORIAL] = [500, 200_000, 5000n];
  // What is not rational is worked to this many bits.
  const BITS = 256;
  /** @type {Record<string, string>} */
  const CONSTANTS = {
    pi: "3.1415926535897932384626433832795028841971693993751",
    e: "2.7182818284590452353602874713526624977572470937000",
  };

  /** @type {() => never} */
  const refuse = () => {
    throw new RangeError("not a sum that can be worked out");
  };
  /** @type {(n: bigint) => bigint} */
  const abs = (n) => (n < 0n ? -n : n);
  /** @type {(n: bigint) => number} To within three. */
  const bits = (n) => abs(n).toString(16).length * 4;
  /** @type {(top: bigint, bottom: bigint) => Quotient} */
  const ratio = (top, bottom) => {
    if (!bottom || Math.max(bits(top), bits(bottom)) > MOST_BITS) refuse();
    return bottom < 0n ? [-top, -bottom] : [top, bottom];
  };
  /** @type {(one: Quotient, other: Quotient) => Quotient} */
  const times = ([a, b], [c, d]) => ratio(a * c, b * d);

  /** The same text for equal values and for no others. Lowest terms could take seconds to find.
   * @type {(value: Quotient) => string} */
  const binary = ([top, bottom]) => ((top << BigInt(2 * MOST_BITS)) / bottom).toString(16);

  /** @type {(text: string) => Quotient} */
  const decimal = (text) => {
    const [, whole, part, power = "0"] =
      /^(?=\.?\d)(\d*)\.?(\d*)(?:e(.+))?$/.exec(text) ?? refuse();
    const shift = BigInt(Number(power) - part.length);
    const figures = BigInt(whole + part);
    return shift < 0n ? [figures, 10n ** -shift] : [figures * 10n ** shift, 1n];
  };

  /** @type {(value: Quotient) => Quotient} */
  const factorial = ([top, bottom]) => {
    if (top % bottom || top < 0n || top / bottom > MOST_FACTORIAL) refuse();
    let value = 1n;
    for (let n = top / bottom; n; n--) value *= n;
    return [value, 1n];
  };

  /** @type {(n: bigint) => bigint} A square root, rounded down, by Newton's method. */
  const wholeRoot = (n) => {
    let [root, next] = [n, 1n << BigInt(bits(n) / 2)];
    if (n < 2n) return n;
    do [root, next] = [next, (next + n / next) >> 1n];
    while (next < root);
    return root;
  };

  /** @type {(value: Quotient) => Quotient} With only as many bits as are worked to. */
  const trimmed = ([top, bottom]) => {
    const spare = BigInt(Math.max(0, Math.min(bits(top), bits(bottom)) - BITS));
    return [top >> spare, bottom >> spare];
  };

  /** A power by repeated squares, and for the exponent's fraction by repeated roots.
   * @type {(base: Quotient, exponent: Quotient) => Quotient} */
  const roughPower = (base, [top, bottom]) => {
    if (bits(top / bottom) > 64) refuse();
    let [value, square, root] = /** @type {Quotient[]} */ ([
      [1n, 1n],
      trimmed(base),
      trimmed(base),
    ]);
    for (let whole = top / bottom; whole; whole >>= 1n) {
      if (whole & 1n) value = trimmed(times(value, square));
      if (whole > 1n) square = trimmed(times(square, square));
    }
    for (let rest = top % bottom, step = 0; rest && step < BITS; step++) {
      root = trimmed([wholeRoot((root[0] * root[1]) << BigInt(2 * BITS)), root[1] << BigInt(BITS)]);
      if (rest * 2n >= bottom) value = trimmed(times(value, root));
      rest = (rest * 2n) % bottom;
    }
    return value;
  };

  /** @param {string} text Plain, and without thousands marks. */
  const parse = (text) => {
    // 5!! may mean 5 * 3 * 1.
    if (text.length > MOST_CHARACTERS || text.includes("!!")) refuse();
    /** @type {string[]} */
    const tokens =
      text
        .replace(/^(-?) ?(\d+) (\d{1,2}\/\d+)(?= ?%?$)/, "$1($2+$3)")
        .match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|sqrt|pi|\S/g) ?? [];
    let [at, isExact] = [0, true];
    /** @type {(...wanted: string[]) => string} */
    const take = (...wanted) => (wanted.includes(tokens[at]) ? tokens[at++] : "");

    /** @type {(base: Quotient, exponent: Quotient) => Quotient} */
    const power = ([a, b], [top, bottom]) => {
      if (top < 0n) return power(ratio(b, a), [-top, bottom]);
      const whole = top / bottom;
      const size = Math.max(...[abs(a), b].map((n) => n.toString(2).length - 1));
      if (top % bottom === 0n && whole * BigInt(size) <= MOST_BITS / 2)
        return ratio(a ** whole, b ** whole);
      if (a < 0n) refuse();
      if (!a) return [0n, 1n];
      if (top % bottom && (top * 64n) % bottom === 0n) {
        const root = wholeRoot(a * b);
        if (root * root === a * b) return power([root, b], [top * 2n, bottom]);
      }
      isExact = false;
      return roughPower([a, b], [top, bottom]);
    };
    /** @type {() => Quotient} */
    const atom = () => {
      if (take("sqrt")) return power(atom(), [1n, 2n]);
      if (take("(")) {
        const value = sum();
        return take(")") ? value : refuse();
      }
      const constant = take("pi", "e");
      if (constant) isExact = false;
      return decimal(CONSTANTS[constant] ?? tokens[at++] ?? "");
    };
    /** @type {() => Quotient} */
    const signed = () => {
      if (take("+")) return signed();
      if (take("-")) return times([-1n, 1n], signed());
      let value = atom();
      for (let mark = take("!", "%"); mark; mark = take("!", "%"))
        value = mark === "%" ? times(value, [1n, 100n]) : factorial(value);
      return take("^") ? power(value, signed()) : value;
    };
    /** @type {() => Quotient} */
    const product = () => {
      let [value, hasDivided] = [signed(), false];
      // 6!9! is a product, but 15!/6!9! could mean two things.
      const isSecond = () => /^[!)] \d+$/.test(`${tokens[at - 1]} ${tokens[at]}`) && !hasDivided;
      while (["*", "/", "(", "sqrt", "pi", "e"].includes(tokens[at]) || isSecond()) {
        const divides = take("*", "/") === "/";
        const [top, bottom] = signed();
        hasDivided ||= divides;
        value = times(value, divides ? [bottom, top] : [top, bottom]);
      }
      return value;
    };
    /** @type {() => Quotient} */
    const sum = () => {
      let [a, b] = product();
      for (let sign = take("+", "-"); sign; sign = take("+", "-")) {
        const [c, d] = product();
        const term = sign === "+" ? c * b : -c * b;
        [a, b] = ratio(a * d + term, b * d);
        // All that is left of sqrt(2)^2 - 2 is the error of rounding.
        if (!isExact && [abs(term), b].every((n) => abs(a) * 10n ** 45n < n)) a = 0n;
      }
      return [a, b];
    };
    const value = sum();
    return at < tokens.length ? refuse() : { value, isExact };
  };

  /** A sum's value, or nothing if it can't be read or is past a limit. @param {string} text */
  const evaluate = (text) => {
    try {
      return parse(text);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  };

  /** To so many significant figures: 3/7 to four is "4286e-1".
   * @type {(value: Quotient, count: number) => string} */
  const rounded = ([top, bottom], count) => {
    if (!top) return "0";
    const shift = count + 2 + `${bottom}`.length - `${abs(top)}`.length;
    const scale = 10n ** BigInt(Math.abs(shift));
    const long = `${shift < 0 ? abs(top) / (bottom * scale) : (abs(top) * scale) / bottom}`;
    const figures = `${(BigInt(long.slice(0, count + 1)) + 5n) / 10n}`;
    const exponent = long.length - 1 - shift + figures.length - count;
    return `${top < 0n ? "-" : ""}${figures.slice(0, count)}e${exponent}`;
  };

  return { abs, binary, evaluate, rounded };
})();
