"use strict";
// Digits in order: generator/puzzles/nondecreasing.py and templates/exhibits/nondecreasing.html, for
// the browser. An item is a tally, such as "1,1,0,0,0,0,0,0,3" for 12999, since the number itself
// may have billions of digits.
{
  const { canvas, grouped, label } = Stepper;
  const HIGHEST = 10n ** 1001n - 1n;
  const LONGEST_WRITTEN = 20000;
  const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

  /**
   * How many strings in order, of the digits `lowest` to 9, are shorter than `length`.
   * @type {(length: bigint, lowest: number) => bigint}
   */
  const shorterThan = (length, lowest) => {
    let ways = 1n;
    for (let k = 1n; k <= 10 - lowest; k++) ways = (ways * (length - 1n + k)) / k;
    return ways;
  };

  /** @param {bigint} bound */
  const countBelow = (bound) => {
    const digits = [...`${bound}`].map(Number);
    const fall = digits.findIndex((digit, i) => digit < digits[i - 1]);
    if (fall > 0) digits.fill(digits[fall - 1], fall);
    const tail = (/** @type {number} */ low) => BigInt(digits.filter((d) => d >= low).length);
    return DIGITS.reduce((sum, low) => sum + shorterThan(tail(low), low), 0n);
  };

  /** @param {bigint} index */
  const nth = (index) => {
    let rest = index;
    const tails = DIGITS.map((lowest) => {
      let [length, bit] = [0n, 1n];
      while (shorterThan(bit, lowest) <= rest) bit *= 2n;
      for (; bit; bit /= 2n) if (shorterThan(length + bit, lowest) <= rest) length += bit;
      rest -= shorterThan(length, lowest);
      return length;
    });
    return tails.map((tail, i) => tail - (tails[i + 1] ?? 0n)).join();
  };

  /** @param {string} item */
  const tallyOf = (item) => item.split(",").map(Number);
  /** @param {string} item */
  const lengthOf = (item) => tallyOf(item).reduce((a, b) => a + b);
  /** @param {string} item */
  const spelt = (item) =>
    tallyOf(item)
      .map((times, i) => `${i + 1}`.repeat(times))
      .join("") || "0";

  /** @param {string} item */
  const staircase = (item) => {
    const length = lengthOf(item);
    const across = (/** @type {number} */ steps) => +((160 * steps) / (length || 1)).toFixed(2);
    const route = `M0 0${tallyOf(item)
      .map((times) => `h${across(times)}`)
      .join("v-12")}`;
    let mesh = DIGITS.map((digit) => `M0 ${12 - 12 * digit}h160`).join("");
    for (let k = 0; length <= 40 && k <= length; k++) mesh += `M${across(k)} 0v-96`;
    const shapes = [
      `<path d="${mesh}" class="mesh" stroke-width=".5" opacity=".35"/>`,
      ...DIGITS.map((digit) => label(-9, 12 - 12 * digit, 8, digit)),
      length
        ? `<path d="${route}V0" fill="currentColor" fill-opacity=".16" stroke="none"/><path d="${route}"/>`
        : "",
    ];
    return canvas([-16, -106, 182, 116], 2, shapes.join(""));
  };

  /** @type {(item: string, isFromZero: boolean) => string} */
  const facts = (item, isFromZero) => {
    const [tally, length] = [tallyOf(item), lengthOf(item)];
    /** @type {(key: string, text: string, kind?: string) => string} */
    const fact = (key, text, kind) =>
      `<div><dt>${Words.html(key)}</dt><dd${kind ? ` class="${kind}"` : ""}>${Words.escaped(text)}</dd></div>`;
    const tail = (/** @type {number} */ low) => BigInt(lengthOf(tally.slice(low - 1).join()));
    const position = DIGITS.reduce((sum, low) => sum + shorterThan(tail(low), low), 1n);
    const parts = [
      fact(isFromZero ? "position_label" : "nondecreasing_position", grouped(position)),
      fact("digits_label", Words.number(length || 1)),
    ];
    if (length <= 100) parts.push(fact("number_label", spelt(item)));
    if (length > 12) {
      const counts = tally.map((count, i) => Words.say(`tally_${i + 1}`, { count }));
      parts.push(fact("nondecreasing_made_of", counts.join(", "), "tally"));
    } else if (length) {
      parts.push(fact("nondecreasing_stars", tally.map((n) => "*".repeat(n)).join("|"), "stars"));
    }
    return parts.join("");
  };

  /** @param {string[]} items */
  const sheet = (items) => {
    const numbers = items.map(spelt);
    const length = numbers.at(-1)?.length ?? 1;
    if (!numbers.length || length > 6) {
      const tiles = numbers.map((number) => `<li>${number}</li>`).join("");
      return `<ol class="tiles" style="--tile: ${Math.min(length, 80) + 1}ch">${tiles}</ol>`;
    }
    const cells = numbers.map((number, i) => {
      const isNewHundred = i && number.slice(0, -2) !== numbers[i - 1].slice(0, -2);
      return `${isNewHundred ? '</ol><ol class="hundreds">' : ""}<li style="grid-column:${(+number % 10) + 1}">${number}</li>`;
    });
    return `<ol class="hundreds">${cells.join("")}</ol>`;
  };

  /** @param {bigint} low */
  const upwards = (low) => Words.say("stepping_upwards", { low: grouped(low), count: 1001 });

  /**
   * How many numbers come before the range, and how many before its end.
   * @param {Stepper} form
   */
  const bounds = (form) => {
    // A last number too long to type leaves the figure with no range, and at its last position.
    if (!form.field("high")) return [0n, Stepper.parse(form.field("position").defaultValue)];
    const low = form.whole("low", Words.say("stepping_from"), 0n, HIGHEST, upwards(0n));
    const high = form.whole("high", Words.say("stepping_to"), low, HIGHEST, upwards(low));
    return [countBelow(low), countBelow(high + 1n)];
  };

  for (const root of document.querySelectorAll(".nondecreasing[data-limit]")) {
    // A site's older copy of stepper.js can't draw this sheet, so there the figure stays as built.
    if (!(root instanceof HTMLElement && Stepper.items)) continue;
    new Stepper(root, "number", (form) => {
      const [before, end] = bounds(form);
      const last = nth(end - 1n);
      return {
        count: end - before,
        length: lengthOf(last),
        nth: (index) => nth(before + index),
        draw: (item) => ({ staircase: staircase(item), facts: facts(item, !before) }),
        tile: spelt,
        sheet,
        contents: (items) => {
          if (items.some((item) => lengthOf(item) > LONGEST_WRITTEN)) return;
          const [numbers, digits] = [items.map(spelt), lengthOf(last) || 1];
          const isWritten = end > before && digits <= LONGEST_WRITTEN;
          return {
            fields: {
              numbers: numbers.map(BigInt),
              last: isWritten ? BigInt(spelt(last)) : null,
              digits: end > before ? digits : 0,
            },
            lines: numbers,
            rows: Stepper.numbered(
              ["number"],
              numbers.map((number) => [number]),
            ),
          };
        },
      };
    });
  }
}
