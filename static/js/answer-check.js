"use strict";
// Whether a guess is right. It hashes each form of the guess, and looks for it among the hashes that
// generator/markup/fences/answers.py made of the answer's forms. It never touches the page.

/** @typedef {{salt: string, values: string[], replies: Record<string, string>, digits: number,
 *   units?: string[], letters?: boolean}} AnswerHashes */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class AnswerCheck {
  /** Words for what is counted. No other word is dropped, since it could change the number. */
  static #COUNTED = `ways possibilities options choices cases outcomes solutions arrangements orders
    orderings permutations combinations pairings paths routes walks words strings sequences numbers
    moves steps turns throws rolls games points pieces cells coins cards people handshakes
    möglichkeiten wege lösungen façons manières possibilités chemins formas maneras posibilidades
    caminos way`;
  /** @type {Record<string, number>} As powers of ten. */
  static #SCALES = { hundred: 2, thousand: 3, million: 6, billion: 9, trillion: 12 };

  /** @param {AnswerHashes} hashes @param {string} point The language's decimal mark. */
  constructor(hashes, point) {
    this.hashes = hashes;
    this.point = point;
  }

  /** @param {string} typed @returns {Promise<{kind: string, reply: string}>} */
  async judge(typed) {
    const { values, replies, digits, letters } = this.hashes;
    /** @type {(kind: string) => {kind: string, reply: string}} */
    const verdict = (kind) => ({ kind, reply: Words.say(`answer_${kind}`, { count: digits }) });
    /** @type {(...forms: string[]) => Promise<boolean>} */
    const has = async (...forms) => (await this.#hashed(forms)).some((h) => values.includes(h));
    if (!typed.trim()) return verdict("empty");
    if (!crypto.subtle) return verdict("insecure");

    const hasComma = this.point === ",";
    const marked = ".,".includes(this.point) ? [] : [typed.replaceAll(this.point, ".")];
    const guesses = [typed, ...marked].flatMap((each) => this.#withoutUnits(each));
    const texts = guesses
      .flatMap((each) =>
        letters ? AnswerText.letters(each) : AnswerText.spellings(each, hasComma),
      )
      .map((text) => `text ${text}`);
    if (await has(...texts)) return verdict("right");
    const nudged = (await this.#hashed(texts)).find((hash) => hash in replies);
    if (nudged) return { kind: "nudge", reply: replies[nudged] };

    const read = guesses.flatMap((each) => this.#forms(AnswerText.ungrouped(each, hasComma)) ?? []);
    if (await has(...read.flatMap(({ forms }) => forms))) return verdict("right");
    const isFraction = await has("fraction");
    if (isFraction && read.some(({ isShort }) => isShort)) return verdict("too_short");
    // With a decimal comma 3.142 is a whole number, which its reader may not have meant.
    const isUnclear = isFraction && hasComma && /^-?[1-9]\d{0,2}\.\d{3}$/.test(typed.trim());
    const isRead = !isUnclear && read.some(({ isVague }) => !isVague);
    return verdict(!isRead && (await has("number")) ? "unreadable" : "wrong");
  }

  /** @param {string[]} forms */
  #hashed(forms) {
    const sha256 = async (/** @type {string} */ form) => {
      const bytes = new TextEncoder().encode(`${this.hashes.salt}:${form}`);
      const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
      return [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    };
    return Promise.all(forms.map(sha256));
  }

  /** A guess as it stands, and without a unit before it, after it, or both. @param {string} typed */
  #withoutUnits(typed) {
    const { units = [], letters } = this.hashes;
    const tidy = letters ? (/** @type {string} */ t) => t.trim().toLowerCase() : AnswerText.plain;
    const unit = units
      .flatMap((each) => [tidy(each), tidy(each.normalize("NFKC"))])
      .sort((a, b) => b.length - a.length)
      .map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", " ?"))
      .join("|");
    const [text, gap] = [tidy(typed), "(?:(?<![a-z])|(?![a-z]))"]; // never inside a word
    const [before, after] = [RegExp(`^(?:${unit})${gap} ?`), RegExp(` ?${gap}(?:${unit})$`)];
    const rest = text.replace(before, "");
    const counted = text.replace(/(?<=[\d!)]) ?\p{L}+$/u, (word) =>
      AnswerCheck.#COUNTED.split(/\s+/).includes(word.trim()) ? "" : word,
    );
    return [...new Set([text, rest, text.replace(after, ""), rest.replace(after, ""), counted])];
  }

  /** The forms of a guess's value, as in answer_numbers.py, or nothing if it has no value.
   * @param {string} typed
   * @returns {{forms: string[], isShort?: boolean, isVague?: boolean} | undefined} */
  #forms(typed) {
    if (/^0\d+$/.test(typed)) return; // 0011 is a word, not 11
    const scales = AnswerCheck.#SCALES;
    const text = typed
      .replace(/ ?per ?cent$/, "%")
      .replace(/(?<=[\d!)]) ?x ?(?=[\d(])/g, "*")
      .replace(/(?<=\d) ?e ?(?=\d)/g, "e")
      // A German Billion is an English trillion.
      .replace(/(?<=\d) ?([a-z]+)$/, (all, word) =>
        scales[word] <= (this.point === "," ? 6 : 12) ? `e${scales[word]}` : all,
      )
      .replace(/^([-+]?[\d.]+) ?\* ?10 ?\^ ?(?:([-+]?\d{1,3})|\((-?\d{1,3})\))$/, "$1e$2$3");
    const decimal = /^(?:\+|(-))? ?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?( ?%)?$/.exec(
      text,
    );
    if (decimal) return this.#decimalForms(decimal);

    const chance = text.split(/ (?:in|out of|von|aus|sur|de cada|de|entre|sobre) /);
    const sum = AnswerSums.evaluate(chance.length === 2 ? `(${chance.join(")/(")})` : text);
    if (!sum) return;
    const [top, bottom] = sum.value;
    /** An error may tip a value over the edge of a rounding, so a hair either side counts too.
     * @type {(name: string, figures: number, hair: bigint) => string[]} */
    const either = (name, figures, hair) =>
      [hair - 1n, hair + 1n].map(
        (side) => `${name} ${AnswerSums.rounded([top * side, bottom * hair], figures)}`,
      );
    const forms = either("about", 12, 10n ** 14n);
    if (sum.isExact) return { forms: [...forms, `binary ${AnswerSums.binary(sum.value)}`] };
    // From here on, 30 figures can't tell a whole number from the next.
    if (AnswerSums.abs(top) / bottom >= 10n ** 28n) return { forms, isVague: true };
    return { forms: [...forms, ...either("close", 30, 10n ** 40n)] };
  }

  /** @param {string[]} decimal Its sign, whole part, decimals, power of ten and percent sign. */
  #decimalForms([, sign = "", whole, part = "", power = "0", percent = ""]) {
    const figures = (whole + part).replace(/^0+/, "");
    const exponent = figures.length - part.length - 1 + Number(power) - (percent ? 2 : 0);
    const trimmed = figures.replace(/(?<!0)0+$/, "");
    // The page has roundings to 15 figures. A longer guess lies between two of them.
    const cut = figures.slice(0, 15);
    const roundings = figures[15] >= "5" ? [cut, `${BigInt(cut) + 1n}`] : [cut];
    const near = roundings.map((rounded) => `near ${sign}${rounded}e${exponent}`);
    return {
      forms: [figures ? `exact ${sign}${trimmed}e${exponent}` : "exact 0", ...near],
      isShort: figures.length < this.hashes.digits && Boolean(part || percent),
    };
  }
}
