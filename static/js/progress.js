"use strict";
// Which puzzles this reader has started and solved. Each page keeps its own, in local storage alone.

/** @typedef {"" | "started" | "solved"} Standing */
/** @typedef {[sheet: string, isAnswer: boolean, standing: Standing]} Noted */

// biome-ignore lint/complexity/noStaticOnlyClass: a page finds the scripts it needs by class name
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class ReaderProgress {
  /** @type {Map<Element, Noted>} */
  static #noted = new Map();
  static #last = "";

  /** Each grid, task and answer box calls this as it starts, and whenever it changes.
   * @param {Element} part @param {Standing} standing */
  static note(part, standing) {
    // One inside a hint or a solution is an illustration.
    if (part.closest(".spoiler")) return;
    const sheet = part.closest("section.puzzle")?.id ?? "";
    ReaderProgress.#noted.set(part, [sheet, !part.querySelector("[data-undo]"), standing]);
    const all = [...ReaderProgress.#noted.values()];
    const kept = all.some((each) => each[2]) ? all : undefined;
    if (`${all}` !== ReaderProgress.#last) new Saved("standing_").save(kept);
    ReaderProgress.#last = `${all}`;
  }

  /** Of the puzzle, or the page, that a link leads to. Where there is an answer to give, the grids
   * beside it are only working. @param {HTMLAnchorElement} link @returns {Standing} */
  static of({ pathname, hash }) {
    const saved = new Saved("");
    saved.key = `puzzlesite:${pathname.replace(/\/index\.html$/, "/")}#standing_`;
    const loaded = saved.load();
    /** @type {Noted[]} */
    const all = Array.isArray(loaded) ? /** @type {any[]} */ (loaded.filter(Array.isArray)) : [];
    const own = all.filter(([sheet]) => !hash || sheet === decodeURIComponent(hash.slice(1)));
    const counts = (/** @type {Noted} */ [sheet, isAnswer]) =>
      isAnswer || !own.some((other) => other[0] === sheet && other[1]);
    if (!own.some((each) => each[2])) return "";
    return own.filter(counts).every((each) => each[2] === "solved") ? "solved" : "started";
  }
}
