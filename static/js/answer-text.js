"use strict";
// A guess as text, by the rules of generator/markup/fences/answer_text.py.

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
const AnswerText = (() => {
  const [RAISED, PARTS] = ["[¹²³⁰-ⁿˣᵏ]", "(?:[¼-¾⅐-⅞]|[¹²³⁰⁴-⁹]+[⁄/][₀-₉]+)"];

  /** @param {string} raised */
  const power = (raised) => {
    const flat = raised.normalize("NFKC");
    return /^(?:−?\d+|.)$/.test(flat) ? `^${flat}` : `^(${flat})`;
  };

  /** @type {(text: string) => string} In lower case, with a keyboard's signs: 6² is 6^2. */
  const plain = (text) =>
    text
      .replaceAll("´", "'")
      .replace(new RegExp(`(${RAISED}|${PARTS})\\s*(?=\\.?\\d)`, "g"), "$1*")
      .replace(new RegExp(`(?<=[/÷^√])\\s*${PARTS}|${PARTS}(?=\\^|${RAISED})`, "g"), "($&)")
      .replace(new RegExp(PARTS, "g"), (part) => ` ${part.normalize("NFKC")}`)
      .replace(new RegExp(`${RAISED}+`, "g"), power)
      .replace(/(?<=\d)[₀-₉]+/g, "_($&)")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\s+/g, " ")
      .trim()
      .replaceAll("**", "^")
      .replaceAll("π", "pi")
      .replaceAll("√", "sqrt")
      .replace(/[×·]/g, "*")
      .replace(/[÷⁄]/g, "/")
      .replace(/[−–—‐]/g, "-")
      .replace(/[‘’‚ʼ`]/g, "'")
      .replace(/[“”„]/g, '"')
      .replace(/(?:(?<=[^-.*_/ ])[.。]|(?<=[a-zà-ÿа-я]{2}) ?[!?])$/, "");

  /** Plain text with no marks between thousands, and a point for its decimal mark.
   * @param {string} text @param {boolean} hasComma Whether the language has a decimal comma. */
  const ungrouped = (text, hasComma) => {
    const [mark, point] = hasComma ? ".," : ",.";
    const start = `(?<![\\d${point}:])(?<!\\d[${mark}'_])(?<!\\.)(?!\\d+ \\d{3}/\\d{3})`;
    const groups = `[1-9]\\d{0,2}([${mark}'_ ])\\d{3}(?:\\1\\d{3})*(?!\\d|\\1\\d)`;
    return text
      .replace(new RegExp(start + groups, "g"), (number, between) => number.replaceAll(between, ""))
      .replace(/[\d.,]+/g, (number) =>
        hasComma ? number.replace(/^(\d*),(\d+)$/, "$1.$2") : number,
      )
      .replace(/\.(?:\d{3} )+(?=\d{1,3}\b)/g, (part) => part.replaceAll(" ", ""));
  };

  /** @type {(text: string) => string} Without spaces, except those that keep two numbers apart. */
  const squeezed = (text) => text.replace(/(?<!\d\.?) | (?!\.?\d)/g, "");

  /** Plain text as it stands, and with each number in its shortest form.
   * @param {string} text @param {boolean} hasComma */
  const spellings = (text, hasComma) => {
    const short = squeezed(ungrouped(text, hasComma));
    const [, whole, part = ""] =
      /^0?(\d+(?::\d\d)+)(?:[.,](\d+))?$/.exec(short) ??
      /^\+?(-?\d+)(?:\.(\d*))?$/.exec(short) ??
      [];
    return [squeezed(text), whole ? `${whole}.${part}`.replace(/\.0*$|(?<=[1-9])0+$/, "") : short];
  };

  /** @type {(text: string) => string} Only the letters and digits. ² and ½ stay as they are. */
  const letters = (text) =>
    text
      .replace(/[^\p{L}\p{M}\p{N}]|ʼ/gu, "")
      .replace(/\P{No}/gu, (each) => each.normalize("NFKC"))
      .normalize("NFC")
      .toLowerCase()
      .replaceAll("ς", "σ");

  return { plain, ungrouped, spellings, letters };
})();
