"use strict";
// A sudoku's hints look for a single in the reader's own grid, before they turn to the build's steps.

/** @typedef {{kind: string, number: number, cells: string[]}} SudokuUnit Cells are named as r1c1. */
/**
 * @typedef {object} SudokuStep From generator/pencil/genres/_sudoku_steps.py.
 * @property {string} kind
 * @property {Record<string, number>} [places]
 * @property {Record<string, number[]>} [strikes]
 * @property {SudokuUnit[]} units
 * @property {SudokuUnit[]} [others]
 * @property {Values} values
 */

class SudokuHints {
  /** @param {SudokuUnit[]} units */
  constructor(units) {
    this.houses = units.filter(({ kind }) => kind !== "cage");
    /** By place. */
    this.names = units.filter(({ kind }) => kind === "row").flatMap(({ cells }) => cells);
  }

  /** @param {HTMLElement} root @param {{name?: string, play?: PencilData} & PencilHelp} options */
  start(root, options) {
    /** @type {(place: number) => string} */
    const wrong = (place) =>
      Words.say("sudoku_wrong", { cell: this.names[place], digits: `${player.tool.value(place)}` });
    const player = new PencilPlayer(root, { ...options, wrong });
  }

  /** @param {string} name */
  place = (name) => this.names.indexOf(name);

  /** @param {SudokuUnit[]} units */
  said = (units) =>
    units
      .map(({ kind, number, cells }) =>
        Words.say(`sudoku_unit_${kind}`, { number, cell: cells[0] }),
      )
      .join(", ");

  /** @param {PencilTool} tool @param {Left} [known] What else is ruled out. */
  single(tool, known = []) {
    const open = this.names.map((_, place) => (tool.value(place) ? [] : tool.possible(place)));
    for (const [place, left] of known) open[place] = open[place].filter((d) => left.includes(d));
    /** @type {(kind: string, name: string, digit: number, units: SudokuUnit[]) => PencilPage} */
    const found = (kind, name, digit, units) => {
      const values = { cells: name, digits: digit, count: digit };
      return this.explain(tool, { kind, places: { [name]: digit }, units, values });
    };
    for (const house of this.houses)
      for (const digit of tool.values) {
        const names = house.cells.filter((name) => open[this.place(name)].includes(digit));
        if (names.length === 1) return found("hidden_single", names[0], digit, [house]);
      }
    const place = open.findIndex((digits) => digits.length === 1);
    return place < 0 ? undefined : found("naked_single", this.names[place], open[place][0], []);
  }

  /** @param {PencilTool} tool @param {SudokuStep} step */
  explain(tool, { kind, places = {}, strikes = {}, units, others = [], values }) {
    const named = { ...values, unit: this.said(units), other: this.said(others) };
    const text = Words.say(`sudoku_step_${kind}`, named).replace(/^./, (c) => c.toUpperCase());
    /** @type {Left} */
    const left = Object.entries(places).map(([name, digit]) => [this.place(name), [digit]]);
    for (const [name, out] of Object.entries(strikes))
      left.push([this.place(name), tool.values.filter((digit) => !out.includes(digit))]);
    const look = [...units.flatMap(({ cells }) => cells), ...`${values.cells}`.split(", ")];
    return { text, left, look: look.map(this.place) };
  }
}

for (const root of document.querySelectorAll("div.sudoku[data-play]:not([data-plain])")) {
  // The drawing's label reads out the givens, which the cells are about to do.
  const svg = root.querySelector("svg[aria-label]");
  svg?.setAttribute("aria-label", svg.getAttribute("aria-label")?.split("; ")[0] ?? "");
  const hints = new SudokuHints(JSON.parse(root.getAttribute("data-play") ?? "").units);
  const help = root.querySelector("[data-hints]") ? { hint: hints.single.bind(hints) } : {};
  hints.start(/** @type {HTMLElement} */ (root), help);
}
