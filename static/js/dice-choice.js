// Reads the dice table that a reader asks for: a die, and a range, a list or a roll to imitate.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: dice-controls.js uses it
const DiceChoice = (() => {
  const { say, html, number, escaped } = Words;
  const { refuse } = FigureState;
  const [MOST_OUTCOMES, MOST_RESULTS] = [1000, 10n ** 12n];

  /** @typedef {Omit<Choice, "sides" | "rolls">} Results */
  /** @typedef {(markup: string) => void} Tell Puts under the fields how they were read. */

  /** @type {(offer: Reweighing) => string} The list that an offer stands for. */
  const reweighed = ({ names, weights }) =>
    Ratio.lowestTerms(weights)
      .map((weight, i) => `${names[i]}: ${weight}`)
      .join("\n");

  /** @type {(offer?: Reweighing) => string} */
  const button = (offer) =>
    offer
      ? `<p><button type="button" value="${escaped(reweighed(offer))}">${escaped(RollWords.said(offer.label))}</button></p>`
      : "";

  /**
   * Links were shared with lists in which a line without a weight counts as 1, so `isShared` reads
   * such a list in that way, and says so.
   * @type {(text: string, isShared: boolean, tell: Tell) => Results}
   */
  const listed = (text, isShared, tell) => {
    try {
      const { outcomes, die, notes, offer } = Paste.read(text);
      tell(
        `<p>${escaped(notes.map((note) => RollWords.said(note)).join(" "))}</p>${button(offer)}`,
      );
      const [names, weights] = [outcomes.map((it) => it.name), outcomes.map((it) => it.weight)];
      const pasted = { text, die, notes, offer, ranges: outcomes.map((it) => it.ranges) };
      return { max: weights.reduce((a, b) => a + b), names, weights, like: "", pasted };
    } catch (slip) {
      if (!(slip instanceof PasteError)) throw slip;
      if (isShared && slip.offer?.label.word === "paste_as_ones") {
        const results = listed(reweighed(slip.offer), false, tell);
        tell(`<p>${escaped(slip.message)} ${html("paste_taken_as_one")}</p>`);
        return results;
      }
      tell(button(slip.offer));
      return refuse("outcomes", slip.message);
    }
  };

  /** @type {(like: string, tell: Tell) => Results} */
  const rolled = (like, tell) => {
    let ways;
    try {
      ways = Odds.weights(like);
    } catch (slip) {
      if (!(slip instanceof RollError)) throw slip;
      tell(RollWords.offers(like));
      return refuse("like", slip.message);
    }
    tell(RollWords.markup(RollWords.explained(like)));
    if (ways.size > MOST_OUTCOMES)
      refuse("like", say("dice_faulty_list", { high: number(MOST_OUTCOMES) }));
    const weights = Ratio.lowestTerms([...ways.values()].map((count) => new Ratio(count)));
    const total = weights.reduce((a, b) => a + b);
    if (total > MOST_RESULTS)
      refuse("like", say("dice_faulty_total", { high: number(MOST_RESULTS) }));
    return { max: Number(total), names: [...ways.keys()], weights: weights.map(Number), like };
  };

  /** @type {(field: HTMLInputElement, word: string) => number} */
  const whole = ({ name, value, min, max }, word) => {
    const digits = NumberBox.bare(value);
    if (/^\d+(e\+?\d+)?$/i.test(digits) && +min <= +digits && +digits <= +max) return +digits;
    return refuse(name, NumberBox.why(say(word, { low: min, high: number(max) }), value));
  };

  return {
    /** @type {(field: HTMLInputElement, isShared: boolean, tell: Tell) => Results} */
    results(field, isShared, tell) {
      if (field.name === "outcomes") return listed(field.value, isShared, tell);
      if (field.name === "like") return rolled(field.value.trim().replace(/\s+/g, " "), tell);
      return { max: whole(field, "dice_faulty_range"), names: [], weights: [], like: "" };
    },

    /** @type {(results: Results, die: HTMLInputElement) => Choice} */
    withDie(results, die) {
      const choice = { ...results, sides: whole(die, "dice_faulty_die"), rolls: 1 };
      while (choice.sides ** choice.rolls < choice.max) choice.rolls++;
      return choice;
    },
  };
})();
