// Search over `searchIndex`, which the build writes to search/index.js.
"use strict";
{
  /** @typedef {[title: string, url: string, section: string, summary: string, words: string, lang?: string, dir?: string]} Row */
  const rows = /** @type {Row[]} */ (Reflect.get(window, "searchIndex"));
  const SHOWN = 30;

  const form = /** @type {HTMLFormElement} */ (document.querySelector(".search form"));
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const status = /** @type {HTMLElement} */ (document.querySelector(".search .status"));
  const list = /** @type {HTMLElement} */ (document.querySelector(".search .posts"));

  /**
   * Words without case or accents. "C++" and "C#" are words of their own.
   * @param {string} text
   */
  const wordsOf = (text) =>
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+[+#]*|\p{So}/gu) ?? [];

  /** @param {string} text */
  const spaced = (text) => ` ${wordsOf(text).join(" ")} `;

  const pages = rows.map((row) => {
    const [title, , section, summary, words] = row;
    return { row, title: spaced(title), rest: spaced(`${section} ${summary} ${words}`) };
  });

  /**
   * A whole word beats the start of one. A number must be whole, so "8" doesn't find 18 or 80.
   * @param {string} text
   * @param {string} word
   */
  const match = (text, word) => {
    if (text.includes(` ${word} `)) return 2;
    if (/\d$/.test(word)) return 0;
    const isUnspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word);
    return text.includes(isUnspaced ? word : ` ${word}`) ? 1 : 0;
  };

  /** @param {string[]} words */
  const find = (words) =>
    pages
      .map(({ row, title, rest }) => {
        const scores = words.map((word) => 5 * match(title, word) + match(rest, word));
        // A gallery's items have no summary. On a tie they come after posts.
        const score = scores.reduce((sum, one) => sum + one, row[3] ? 2.5 : 0);
        return { row, score: scores.includes(0) ? 0 : score };
      })
      .filter(({ score }) => score)
      .sort((one, other) => other.score - one.score)
      .map(({ row }) => row);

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

  /** @param {Row} row */
  const result = ([title, href, section, summary, , lang, dir]) =>
    element(
      "li",
      {},
      element("h2", lang ? { lang, dir } : {}, element("a", { href }, title)),
      summary && element("p", lang ? { lang, dir } : {}, summary),
      element("p", { className: "details" }, section),
    );

  const show = () => {
    const words = wordsOf(input.value);
    const found = words.length ? find(words) : [];
    list.replaceChildren(...found.slice(0, SHOWN).map(result));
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
}
