// Search over `searchIndex`. generator/site/search.py writes it, and says when it comes in parts.
"use strict";
{
  /** @typedef {[title: string, url: string, section: string, summary: string, words: string, lang?: string, dir?: string, file?: number]} Row */
  /** @typedef {Map<string, number>} Matches The site's words that fit one of a query, and how well. */
  const rows = /** @type {Row[]} */ (Reflect.get(window, "searchIndex"));
  /** @type {Record<string, string>} The texts of a large site's pages, as they arrive. */
  const texts = {};
  Reflect.set(window, "searchTexts", texts);
  const folder = document
    .querySelector('script[src$="index.js"]')
    ?.getAttribute("src")
    ?.slice(0, -8);
  const SHOWN = 30;
  const SENTENCE = 220;
  // "16,796" is one word, and "C++" and "C#" are words of their own.
  const WORD =
    /\d{1,3}(?:[,.\u202f]\d{3})+(?!\d)|[\p{L}\p{M}\p{N}]+(?:[+#]+(?![\p{L}\p{N}]))?|\p{So}/gu;
  const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

  const form = /** @type {HTMLFormElement} */ (document.querySelector(".search form"));
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const status = /** @type {HTMLElement} */ (document.querySelector(".search .status"));
  const list = /** @type {HTMLElement} */ (document.querySelector(".search .posts"));

  /** @type {(word: string) => string} Without case, accents or thousands marks. */
  const plain = (word) =>
    word
      .normalize("NFKD")
      .replace(/[\u0300-\u036f,. ]/g, "")
      .toLowerCase();

  /** @param {string} text */
  const wordsOf = (text) => (text.match(WORD) ?? []).map(plain);

  /** @type {Map<string, Map<Row, number>>} For each word, what it weighs in each page that has it. */
  const vocabulary = new Map();
  let indexed = 0;
  const addNewRows = () => {
    for (const row of rows.slice(indexed)) {
      const [title, , section, summary, words] = row;
      const titled = new Set(wordsOf(title));
      for (const word of new Set(wordsOf(`${title} ${section} ${summary} ${words}`))) {
        if (!vocabulary.has(word)) vocabulary.set(word, new Map());
        vocabulary.get(word)?.set(row, titled.has(word) ? 6 : 1);
      }
    }
    indexed = rows.length;
  };

  /** @type {Map<string, Promise<unknown>>} */
  const loading = new Map();
  /** @param {string} name */
  const load = (name) => {
    const arrival =
      loading.get(name) ??
      new Promise((done) =>
        document.head.append(
          element("script", { src: `${folder}${name}.js`, onload: done, onerror: done }),
        ),
      );
    loading.set(name, arrival);
    return arrival;
  };

  /** @type {(word: string) => string} The same for a word and its plural, in most cases. */
  const stem = (word) => word.replace(/(?<=...)ies$/, "y").replace(/(?<=...)(?:es|en|e|s|x)$/, "");

  /**
   * Whether at most `slips` letters are added, lost, changed or swapped between two words.
   * @type {(a: string, b: string, slips: number) => boolean}
   */
  const isNear = (a, b, slips) => {
    if (a === b) return true;
    if (!slips || Math.abs(a.length - b.length) > slips) return false;
    let same = 0;
    while (a[same] === b[same]) same++;
    const [x, y] = [a.slice(same), b.slice(same)];
    const skips = [[1, 0], [0, 1], [1, 1], ...(x[0] === y[1] && x[1] === y[0] ? [[2, 2]] : [])];
    return skips.some(([i, j]) => isNear(x.slice(i), y.slice(j), slips - 1));
  };

  /**
   * A whole word is best, then its plural, then a word that it starts. A number must be whole, so
   * "8" doesn't find 18 or 80. Only a word that the site lacks is taken for a typo.
   * @param {string} wanted
   * @returns {Matches}
   */
  const matchesOf = (wanted) => {
    if (/[\d+#]$/.test(wanted)) return new Map([[wanted, 4]]);
    const [root, isUnspaced] = [stem(wanted), UNSPACED.test(wanted)];
    /** @type {(score: (word: string) => number) => Matches} */
    const scored = (score) =>
      new Map([...vocabulary.keys()].flatMap((word) => (score(word) ? [[word, score(word)]] : [])));
    const found = scored((word) => {
      if (word === wanted) return 4;
      if (word[0] === wanted[0] && stem(word) === root) return 3;
      return (isUnspaced ? word.includes(wanted) : word.startsWith(wanted)) ? 2 : 0;
    });
    if (found.size || wanted.length < 4) return found;
    const slips = wanted.length < 8 ? 1 : 2;
    return scored((word) =>
      isNear(word, wanted, 1) ? 2 : Number(isNear(stem(word), root, slips)),
    );
  };

  /** @param {Matches[]} query */
  const find = (query) => {
    const scores = query.map((matches) => {
      /** @type {Map<Row, number>} */
      const best = new Map();
      for (const [word, fit] of matches) {
        for (const [row, weight] of vocabulary.get(word) ?? []) {
          best.set(row, Math.max(best.get(row) ?? 0, fit * weight));
        }
      }
      return best;
    });
    // A gallery's items have no summary. On a tie they come after posts.
    /** @type {(row: Row) => number} */
    const total = (row) => scores.reduce((sum, best) => sum + (best.get(row) ?? 0), row[3] ? 5 : 0);
    return rows
      .filter((row) => scores.every((best) => best.has(row)))
      .sort((one, other) => total(other) - total(one));
  };

  /**
   * The first sentence with the most of a query's words, with those marked.
   * @param {string} text
   * @param {Matches[]} query
   * @returns {(Node | string)[]} Nothing, if the text has none of them.
   */
  const sentence = (text, query) => {
    let [best, most] = ["", 0];
    for (const each of text.split(/\n|(?<=[.!?…।؟]["”’)]?) (?!\p{Ll})|(?<=[。！？])/u)) {
      const words = wordsOf(each);
      const count = query.filter((matches) => words.some((word) => matches.has(word))).length;
      if (count > most) [best, most] = [each, count];
    }
    /** @type {(word: string) => boolean} */
    const fits = (word) => query.some((matches) => matches.has(plain(word)));
    if (best.length > SENTENCE) {
      const first = [...best.matchAll(WORD)].find(([word]) => fits(word))?.index ?? 0;
      const start = best.lastIndexOf(" ", first - SENTENCE / 3) + 1;
      const end = best.indexOf(" ", Math.max(start + SENTENCE, first));
      best = `${start ? "…" : ""}${end < 0 ? best.slice(start) : `${best.slice(start, end)}…`}`;
    }
    const pieces = best ? best.split(new RegExp(`(${WORD.source})`, "u")) : [];
    return pieces.map((piece, at) => (at % 2 && fits(piece) ? element("mark", {}, piece) : piece));
  };

  /**
   * @param {string} tag
   * @param {object} properties
   * @param {(Node | string)[]} children
   */
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  /**
   * @param {Row} row
   * @param {Matches[]} query
   */
  const result = ([title, href, section, summary, words, lang, dir, file], query) => {
    const marks = lang ? { lang, dir } : {};
    const context = element("p", marks, summary);
    /** @param {string} text */
    const quote = (text) => {
      const found = sentence(`${summary}\n${text}`, query);
      if (found.length) context.replaceChildren(...found);
      context.hidden = !context.textContent;
    };
    // The first line of `words` holds tags, which are no sentence.
    quote(file === undefined ? words.replace(/.*/, "") : "");
    if (file !== undefined) load(`text-${file}`).then(() => quote(texts[href] ?? ""));
    const heading = element("h2", marks, element("a", { href }, title));
    return element("li", {}, heading, context, element("p", { className: "details" }, section));
  };

  const show = () => {
    addNewRows();
    const words = wordsOf(input.value);
    const query = words.slice(0, 12).map(matchesOf);
    const found = words.length ? find(query) : [];
    list.replaceChildren(...found.slice(0, SHOWN).map((row) => result(row, query)));
    const more = found.length > SHOWN ? ` ${Words.say("search_first", { count: SHOWN })}` : "";
    const count = Words.say("search_found", { count: found.length });
    status.textContent = words.length ? count + more : "";
  };

  input.addEventListener("input", () => {
    show();
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.click();
  });
  form.parentElement?.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.indexOf(/** @type {HTMLInputElement} */ (event.target)) + step]?.focus();
  });

  form.hidden = false;
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.focus();
  show();
  for (let part = 2; part <= Reflect.get(window, "searchParts"); part++)
    load(`index-${part}`).then(show);
}
