"use strict";
// Stepping numbers: generator/puzzles/stepping.py and templates/exhibits/stepping/drawings.html, for the
// browser.
{
  const { canvas, grouped, label } = Stepper;
  const HIGHEST = 10n ** 1001n - 1n;
  const FIRST_DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

  /** @param {number} digit */
  const neighbours = (digit) => [digit - 1, digit + 1].filter((step) => step >= 0 && step <= 9);

  /** How many ways there are to add so many more digits after each digit. */
  const table = [Array(10).fill(1n)];

  /** @type {(more: number, digits: number[]) => bigint} */
  const ways = (more, digits) => {
    while (table.length <= more) {
      const last = table.length - 1;
      table.push(table[last].map((_, digit) => ways(last, neighbours(digit))));
    }
    return digits.reduce((sum, digit) => sum + table[more][digit], 0n);
  };

  /** @param {bigint} bound */
  const countBelow = (bound) => {
    const digits = [...`${bound}`].map(Number);
    let [total, choices] = [0n, FIRST_DIGITS];
    for (const [place, digit] of digits.entries()) {
      const lower = choices.filter((choice) => choice < digit);
      total += ways(digits.length - 1 - place, lower);
      if (place) total += ways(place - 1, FIRST_DIGITS);
      choices = choices.includes(digit) ? neighbours(digit) : [];
    }
    return total;
  };

  /** @param {bigint} index */
  const nth = (index) => {
    let [more, rest, number, choices] = [0, index, "", FIRST_DIGITS];
    while (rest >= ways(more, choices)) rest -= ways(more++, choices);
    for (; more >= 0; more--) {
      for (const digit of choices) {
        if (rest < table[more][digit]) {
          [number, choices] = [number + digit, neighbours(digit)];
          break;
        }
        rest -= table[more][digit];
      }
    }
    return number;
  };

  /** @type {(number: string, labelled: boolean) => string} */
  const steps = (number, labelled) => {
    const digits = [...number].map(Number);
    const n = digits.length;
    const tread = n <= 8 ? 10 : 16;
    const treads = digits.map((digit) => `V${-n * digit}h${tread}`).join("");
    const levels = [0, ...FIRST_DIGITS].map((level) => `M0 ${-n * level}h${tread * n}`).join("");
    const shapes = [
      labelled ? `<path d="${levels}" class="mesh" stroke-width="${n / 30}" opacity=".35"/>` : "",
      `<path d="M0 ${n}${treads}V${n}" fill="currentColor" fill-opacity=".16" stroke="none"/>`,
      `<path d="M0 ${-n * digits[0]}${treads}"/>`,
      ...(labelled && n <= 30 ? digits : []).map((digit, place) =>
        label(tread * (place + 0.5), -n * (digit + 0.65), Math.min(1.1 * n, 18), digit),
      ),
    ];
    const stroke = n / (labelled || n > 20 ? 8 : 4);
    return canvas([-n / 2, -10.5 * n, (tread + 1) * n, 11.5 * n], stroke, shapes.join(""));
  };

  /** @param {bigint} low */
  const upwards = (low) => Words.say("stepping_upwards", { low: grouped(low), count: 1001 });

  for (const root of document.querySelectorAll(".stepping[data-limit]")) {
    if (!(root instanceof HTMLElement)) continue;
    new Stepper(root, "number", (form) => {
      const low = form.whole("low", Words.say("stepping_from"), 0n, HIGHEST, upwards(0n));
      const high = form.whole("high", Words.say("stepping_to"), low, HIGHEST, upwards(low));
      const range = Words.say("from_to", { low: grouped(low), high: grouped(high) });
      const [before, length] = [countBelow(low), `${high}`.length];
      root.style.setProperty("--tile", `${length <= 6 ? 3.75 : length <= 24 ? 6.5 : 15}rem`);
      return {
        count: countBelow(high + 1n) - before,
        length,
        nth: (index) => nth(before + index),
        about: { range: Words.escaped(range), zero: low ? "" : Words.html("stepping_zero") },
        draw: (number) => ({ number, steps: steps(number, true) }),
        tile: (number) => `${steps(number, false)}<span>${number}</span>`,
        contents: (numbers) => ({
          fields: { low, high, numbers: numbers.map(BigInt) },
          lines: numbers,
          rows: Stepper.numbered(
            ["number"],
            numbers.map((number) => [number]),
          ),
        }),
      };
    });
  }
}
