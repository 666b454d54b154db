// The answer box: compares the hash of what the reader typed with those on the page.
"use strict";
{
  /**
   * @typedef {{salt: string, accept: string[], nudges: Record<string, string>, units?: string[],
   *   digits?: number, values?: string[]}} Check
   */

  /**
   * The same rule as `normalise` in generator/markup/answers.py.
   * @param {string} answer
   */
  const normalise = (answer) =>
    answer
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\s/g, "")
      .replaceAll("−", "-")
      .replace(/(\d)[,'’_](?=\d{3}(?!\d))/g, "$1")
      .replace(/^\+?(-?\d+)(?:(\.\d*[1-9])0*|\.0*)?$/, "$1$2");

  /** @param {string} text */
  const sha256 = async (text) => {
    const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
    return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  };

  /**
   * A guess as it stands, and without a unit before it, after it, or both.
   * @param {string} typed
   * @param {string[]} units
   */
  const withoutUnits = (typed, units) => {
    const spellings = units.flatMap((unit) => [unit, unit.normalize("NFKC"), plainSigns(unit)]);
    const escaped = spellings.map((unit) =>
      unit.trim().replace(/[^\p{L}\d\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`),
    );
    const unit = `(?:${escaped
      .sort((a, b) => b.length - a.length)
      .join("|")
      .replace(/\s+/g, "\\s*")})`;
    const [before, after] = [new RegExp(`^\\s*${unit}`, "iu"), new RegExp(`${unit}\\s*$`, "iu")];
    const rest = typed.replace(before, "");
    return [...new Set([typed, rest, typed.replace(after, ""), rest.replace(after, "")])];
  };

  /** @type {(text: string) => string} Arithmetic as a keyboard has it: 6² is 6^2, 1½ is 1 1/2. */
  const plainSigns = (text) =>
    text
      .replace(/[⁻⁰¹²³⁴-⁹]+/g, "^$&")
      .replace(/[¼-¾⅐-⅞]/g, " $&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\*\*/g, "^")
      .replace(/[×·]/g, "*")
      .replace(/[÷⁄]/g, "/")
      .replace(/[−–]/g, "-")
      .replaceAll("π", "pi")
      .replaceAll("√", "sqrt");

  /**
   * The ways to read a guess as arithmetic, with a point for its decimal mark and no spaces.
   * @param {string} typed
   * @param {boolean} hasComma Whether the language has a decimal comma.
   */
  const readings = (typed, hasComma) => {
    const text = plainSigns(typed)
      .replace(/^\s*(-?)(\d+)\s+(\d{1,2}\/\d+)\s*$/, "$1($2+$3)")
      .replace(/(\d)[\s'’_](?=\d{3}(?!\d))/g, "$1");
    if (/\d\s+\d/.test(text)) return [];
    /** @type {(mark: string) => string} */
    const ungrouped = (mark) =>
      text
        .replace(/\s/g, "")
        .replace(new RegExp(`(?<![\\d.,])[1-9]\\d{0,2}([${mark}]\\d{3})+(?!\\d)`, "g"), (groups) =>
          groups.replaceAll(mark, ""),
        );
    if (!hasComma) return [ungrouped(",")];
    return [ungrouped(".").replaceAll(",", "."), ...(text.includes(",") ? [] : [ungrouped(",")])];
  };

  /**
   * The value of a sum, or NaN, by the grammar of generator/markup/arithmetic.py.
   * @param {string} text
   */
  const evaluate = (text) => {
    /** @type {string[]} */
    const tokens = text.match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|sqrt|pi|\S/g) ?? [];
    /** @type {(...wanted: string[]) => string | undefined} */
    const take = (...wanted) => (wanted.includes(tokens[0]) ? tokens.shift() : undefined);
    /** @type {(n: number) => number} */
    const factorial = (n) =>
      n === 0 ? 1 : Number.isInteger(n) && n > 0 && n < 171 ? n * factorial(n - 1) : NaN;
    /** @type {() => number} */
    const atom = () => {
      if (take("sqrt")) return Math.sqrt(atom());
      const token = tokens.shift() ?? "?";
      if (token !== "(") return { pi: Math.PI, e: Math.E }[token] ?? Number(token);
      const value = sum();
      return take(")") ? value : NaN;
    };
    /** @type {() => number} */
    const signed = () => {
      if (take("+")) return signed();
      if (take("-")) return -signed();
      let value = atom();
      while (["!", "%"].includes(tokens[0]))
        value = tokens.shift() === "%" ? value / 100 : factorial(value);
      return take("^") ? value ** signed() : value;
    };
    const product = () => {
      let value = signed();
      while (["*", "/", "(", "sqrt", "pi", "e"].includes(tokens[0])) {
        value = take("*", "/") === "/" ? value / signed() : value * signed();
      }
      return value;
    };
    const sum = () => {
      let value = product();
      while (["+", "-"].includes(tokens[0]))
        value += tokens.shift() === "+" ? product() : -product();
      return value;
    };
    const value = sum();
    return tokens.length ? NaN : value;
  };

  /**
   * What to hash for a guess, as `_forms` in generator/markup/answers.py spells the right answer,
   * and whether it is a decimal with too few figures.
   * @param {string} text
   * @param {number} least The fewest significant figures that a rounded answer may have.
   */
  const forms = (text, least) => {
    if (/^0\d+$/.test(text)) return { keys: [], isShort: false }; // 0011 is a word, not 11
    const decimal = /^\+?(-?)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?(%?)$/.exec(text);
    if (!decimal || !(decimal[2] || decimal[3])) {
      const value = text.length < 500 ? evaluate(text) : NaN;
      // A float's error may tip it over the edge of a rounding, so a hair either side counts too.
      const near = Number.isFinite(value) ? [value * (1 - 1e-14), value * (1 + 1e-14)] : [];
      const spelt = near.map((v) =>
        v ? v.toExponential(11).replace(".", "").replace("+", "") : "0",
      );
      return { keys: spelt.map((figures) => `sum ${figures}`), isShort: false };
    }
    const [, sign, whole, part = "", power = "0", percent] = decimal;
    const figures = (whole + part).replace(/^0+/, "");
    const exponent = figures.length - part.length - 1 + Number(power) - 2 * percent.length;
    const keys = [figures ? `exact ${sign}${figures.replace(/0+$/, "")}e${exponent}` : "exact 0"];
    // The page has roundings to 15 figures. A longer guess lies between two of them.
    const cut = figures.slice(0, 15);
    const roundings =
      figures.length > 15 && figures[15] >= "5" ? [cut, `${BigInt(cut) + 1n}`] : [cut];
    keys.push(...roundings.map((rounded) => `near ${sign}${rounded}e${exponent}`));
    return { keys, isShort: figures.length < least && Boolean(part || percent) };
  };

  /**
   * @param {Check} check
   * @param {string} typed
   * @param {string} language
   */
  const verdict = async (check, typed, language) => {
    if (!normalise(typed)) return Words.say("answer_empty");
    if (!crypto.subtle) return Words.say("answer_insecure");
    /** @type {(texts: string[]) => Promise<string[]>} */
    const hashed = (texts) => Promise.all(texts.map((text) => sha256(`${check.salt}:${text}`)));
    const guesses = check.units ? withoutUnits(typed, check.units) : [typed];

    // A German reader may write 16.796 for 16796, and 0,5 for 0.5.
    const texts = await hashed([...guesses, ...guesses.map(Words.unmarked)].map(normalise));
    if (texts.some((hash) => check.accept.includes(hash))) return Words.say("answer_right");
    const nudged = texts.find((hash) => hash in check.nudges);
    if (nudged) return check.nudges[nudged];

    const { values = [], digits = 4 } = check;
    const tried = guesses
      .flatMap((guess) => readings(guess, hasDecimalComma(language)))
      .map((text) => forms(text, digits));
    const [fraction, ...hashes] = await hashed(["fraction", ...tried.flatMap(({ keys }) => keys)]);
    if (hashes.some((hash) => values.includes(hash))) return Words.say("answer_right");
    const needsMore = values.includes(fraction) && tried.some(({ isShort }) => isShort);
    return needsMore ? Words.say("answer_too_short", { count: digits }) : Words.say("answer_wrong");
  };

  /** @param {string} language */
  const hasDecimalComma = (language) => {
    try {
      return (1.5).toLocaleString(language, { numberingSystem: "latn" }).includes(",");
    } catch {
      return false; // not a code that the browser takes
    }
  };

  /**
   * Print a box with its question: all that stands between it and the heading or puzzle before it.
   * @param {Element} box
   */
  const printAlone = (box) => {
    /** @type {Element[]} */
    const parts = [];
    for (let part = box.closest(".prose > *"); part; part = part.previousElementSibling) {
      if (parts.length && part.matches(".answer, .solution, .withheld")) break;
      parts.push(part);
      if (part.matches("h1, h2, h3, h4")) break;
    }
    const others = [...document.querySelectorAll(".prose > *, .in-series")].filter(
      (e) => !parts.includes(e),
    );
    for (const other of others) other.classList.add("unprinted");
    const restore = () => {
      for (const other of others) other.classList.remove("unprinted");
    };
    addEventListener("afterprint", restore, { once: true });
    print();
  };

  for (const box of document.querySelectorAll(".answer[data-check]")) {
    const form = /** @type {HTMLFormElement} */ (box.querySelector("form"));
    const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
    const status = /** @type {HTMLElement} */ (box.querySelector(".status"));
    const check = JSON.parse(box.getAttribute("data-check") ?? "");
    form.hidden = false;
    const printer = document.createElement("button");
    Object.assign(printer, {
      type: "button",
      className: "print-one",
      onclick: () => printAlone(box),
    });
    printer.textContent = Words.say("answer_print");
    box.append(printer);
    input.addEventListener("input", () => status.replaceChildren());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      status.textContent = await verdict(
        check,
        input.value,
        box.closest("[lang]")?.getAttribute("lang") ?? "en",
      );
    });
  }
}
