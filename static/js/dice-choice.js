// Reads the dice table that a reader asks for: a die, and a range, a list or a roll to imitate.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: dice.js uses it
const DiceChoice = (() => {
  const { say, number } = Words;
  const { refuse } = FigureState;
  const [MOST_OUTCOMES, MOST_RESULTS] = [1000, 10n ** 12n];
  // A weight follows a colon, an equals sign, a tab, or a comma that isn't within a number.
  const WEIGHTED = /^(.+[:=\t]|.*\D,|.+,(?=\s))\s*([-+]?[.,]?\d[\d.,]*)\s*%?$/;

  /** @type {(text: string) => Map<string, bigint>} A repeated name adds to its weight. */
  const listed = (text) => {
    const lines = text.split("\n").map((line) => line.trim());
    const entries = lines.filter(Boolean).map((line) => {
      const [, start, weight = "1"] = line.match(WEIGHTED) ?? [];
      const name = start?.slice(0, -1).trim() || line;
      const [, whole, part = ""] = Words.unmarked(weight).match(/^\+?(\d*)(?:\.(\d+))?$/) ?? [];
      if (!Number(whole + part)) refuse("outcomes", say("dice_faulty_weight", { name }));
      return { name, whole, part };
    });
    const places = entries.reduce((most, { part }) => Math.max(most, part.length), 0);
    const weights = new Map();
    for (const { name, whole, part } of entries)
      weights.set(name, (weights.get(name) ?? 0n) + BigInt(whole + part.padEnd(places, "0")));
    return weights;
  };

  /** @type {(expression: string) => Map<number, bigint>} */
  const rolled = (expression) => {
    try {
      return Odds.weights(expression);
    } catch (error) {
      return refuse("like", /** @type {Error} */ (error).message);
    }
  };

  /** @type {(field: HTMLInputElement, word: string) => number} */
  const whole = ({ name, value, validity, min, max }, word) =>
    value && validity.valid ? +value : refuse(name, say(word, { low: min, high: number(max) }));

  /** @type {(field: HTMLInputElement, built: Choice) => Omit<Choice, "sides" | "rolls">} */
  const results = (field, built) => {
    const { name, value } = field;
    if (name === "max")
      return { max: whole(field, "dice_faulty_range"), names: [], weights: [], like: "" };
    if (value && value === field.defaultValue) return built;
    const found = name === "like" ? rolled(value) : listed(value);
    if (!found.size || found.size > MOST_OUTCOMES)
      refuse(name, say("dice_faulty_list", { high: number(MOST_OUTCOMES) }));
    const common = [...found.values()].reduce(DiceDraw.gcd);
    const weights = [...found.values()].map((weight) => weight / common);
    const total = weights.reduce((a, b) => a + b);
    if (total > MOST_RESULTS)
      refuse(name, say("dice_faulty_total", { high: number(MOST_RESULTS) }));
    const like = name === "like" ? value.trim().replace(/\s+/g, " ") : "";
    return { max: Number(total), names: [...found.keys()], weights: weights.map(Number), like };
  };

  return {
    /** @type {(field: HTMLInputElement, die: HTMLInputElement, built: Choice) => Choice} */
    read(field, die, built) {
      const choice = { ...results(field, built), sides: whole(die, "dice_faulty_die"), rolls: 1 };
      while (choice.sides ** choice.rolls < choice.max) choice.rolls++;
      return choice;
    },
  };
})();
