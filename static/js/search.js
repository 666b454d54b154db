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
      const [title, url, section, summary, words] = row;
      // A post's address often names its subject where a playful title doesn't.
      const slug = summary && url.replace(/\/(index\.html)?$/, "").replace(/.*\//, "");
      const titled = new Set(wordsOf(`${title} ${slug}`));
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

  /** @type {(word: string) => string} The same for cache, cached and caching, or drop and dropped. */
  const verb = (word) =>
    stem(
      word
        .replace(/(?<=..)ied$/, "y")
        .replace(/(?<=..)([bdgmnprt])\1(?:ings?|ed)$/, "$1")
        .replace(/(?<=[aeiouy].*)(?<=...)(?:ings?|(?<!e)ed)$/, "e"),
    );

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
   * A whole word is best, then its plural, then a word that it starts or one with another ending. A
   * number must be whole, so "8" doesn't find 18 or 80, but "4d6" finds 4d6kh3.
   * @param {string} wanted
   * @returns {Matches}
   */
  const matchesOf = (wanted) => {
    if (/^\d+$|[+#]$/.test(wanted)) return new Map([[wanted, 4]]);
    const [root, action] = [stem(wanted), verb(wanted)];
    const [isUnspaced, isNumbered] = [UNSPACED.test(wanted), /\d$/.test(wanted)];
    const found = scored((word) => {
      if (word === wanted) return 4;
      if (isNumbered) return word.startsWith(wanted) && /\D/.test(word[wanted.length]) ? 2 : 0;
      if (word[0] === wanted[0] && stem(word) === root) return 3;
      if (isUnspaced ? word.includes(wanted) : word.startsWith(wanted)) return 2;
      return word[0] === wanted[0] && verb(word) === action ? 0.6 : 0;
    });
    return found.size || isNumbered || wanted.length < 3 ? found : meantBy(wanted);
  };

  /** @type {(score: (word: string) => number) => Matches} */
  const scored = (score) =>
    new Map([...vocabulary.keys()].flatMap((word) => (score(word) ? [[word, score(word)]] : [])));

  /**
   * Only a word that the site lacks is taken for a typo. The shorter it is, the less may be wrong.
   * @param {string} typo
   */
  const meantBy = (typo) => {
    const [root, { length }] = [stem(typo), typo];
    // Three letters may have lost one or swapped two. With one changed, they are another word.
    if (length === 3)
      return scored((word) =>
        Number([...typo].every((letter) => word.includes(letter)) && isNear(word, typo, 1)),
      );
    const near = scored((word) =>
      isNear(word, typo, 1) ? 2 : Number(isNear(stem(word), root, length < 8 ? 1 : 2)),
    );
    if (near.size || length < 6) return near;
    // Two slips in a shorter word must leave its sound: only vowels and doubled letters differ.
    /** @type {(word: string) => string} */
    const sound = (word) => word.replace(/(?<=.)[aeiouy]/g, "").replace(/(.)\1/g, "$1");
    return scored((word) => Number(isNear(word, typo, 2) && sound(word) === sound(typo)));
  };

  /**
   * The pages with every word, best first. If there are none, those with half or more, of which
   * one isn't short. Each comes with the words that it lacks.
   * @param {string[]} words
   * @param {Matches[]} query
   */
  const find = (words, query) => {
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
    const pages = rows.map((row) => {
      const had = scores.filter((best) => best.has(row));
      return {
        row,
        lacks: words.filter((_, at) => !scores[at].has(row)),
        rarity: had.reduce((sum, best) => sum + Math.log((rows.length + 1) / best.size), 0),
        // A gallery's items have no summary. On a tie they come after posts.
        total: had.reduce((sum, best) => sum + (best.get(row) ?? 0), row[3] ? 5 : 0),
      };
    });
    const whole = pages.filter(({ lacks }) => !lacks.length);
    if (whole.length) return whole.sort((one, other) => other.total - one.total);
    return pages
      .filter(({ lacks }) => lacks.length * 2 <= words.length)
      .filter(({ lacks }) => words.some((word) => word.length > 3 && !lacks.includes(word)))
      .sort((one, other) => other.rarity * other.total - one.rarity * one.total);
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
   * @param {string[]} lacks The query's words that the page doesn't have.
   */
  const result = ([title, href, section, summary, words, lang, dir, file], query, lacks) => {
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
    const struck = lacks.length ? [" ", element("del", {}, lacks.join(" "))] : [];
    const details = element("p", { className: "details" }, section, ...struck);
    return element("li", {}, heading, context, details);
  };

  const show = () => {
    addNewRows();
    const words = wordsOf(input.value).slice(0, 12);
    const query = words.map(matchesOf);
    const found = words.length ? find(words, query) : [];
    list.replaceChildren(
      ...found.slice(0, SHOWN).map(({ row, lacks }) => result(row, query, lacks)),
    );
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
