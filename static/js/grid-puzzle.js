"use strict";
// What every grid puzzle shares: cells to mark by touch or keyboard, undo and redo, kept progress,
// clashes, hints and the finish. A puzzle adds only its rules. See docs/extending.md.

/** @typedef {Record<string, string>} Marks By a cell's key. A puzzle may add keys of its own. */
/**
 * @typedef {object} Cell
 * @property {string} key
 * @property {number} row
 * @property {number} column
 * @property {string} given The text that the page came with. Such a cell can't be marked.
 * @property {string} name
 * @property {HTMLButtonElement} button
 * @property {Cell[][]} grid
 */
/** @typedef {{text: string, changes: Marks, look?: Cell[], cells?: Cell[]}} Hint */
/**
 * @typedef {object} Rules
 * @property {string} name A class of the root.
 * @property {(marks: Marks, puzzle: GridPuzzle) => {clashes?: Cell[], solved?: boolean, message?: string}} check
 * @property {string[]} [cycle]
 * @property {(mark: string, isOther: boolean) => string} [press]
 * @property {boolean} [drags]
 * @property {(event: KeyboardEvent, cell: Cell) => boolean} [key]
 * @property {(marks: Marks, puzzle: GridPuzzle) => void} [draw]
 * @property {(marks: Marks, puzzle: GridPuzzle) => Hint | undefined} [hint]
 * @property {string} [identity]
 */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class GridPuzzle {
  /** @type {Record<string, [number, number]>} */
  static #STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  static #REMEMBERED = 200;

  /** @type {Marks} */
  marks = {};
  /** @type {Cell | undefined} The one that was last pressed or reached by keyboard. */
  current;
  /** @type {Marks[]} For each change, the marks that would take it back. */
  #done = [];
  /** @type {Marks[]} */
  #undone = [];
  /** @type {Hint | undefined} The one on show. */
  #hint;
  /** @type {{from: Cell, mark: string, changes?: Marks} | undefined} A drag under way. */
  #stroke;

  /** @param {HTMLElement} root @param {Rules} rules */
  constructor(root, rules) {
    this.root = root;
    this.rules = rules;
    const tables = [...root.querySelectorAll("table")].filter(
      (table) => !root.contains(table.closest("details")),
    );
    this.identity = rules.identity ?? tables.map((table) => table.textContent).join();
    this.grids = tables.map((table, index) => this.#makeGrid(table, index));
    this.cells = this.grids.flat(2);
    this.bar =
      root.querySelector("[data-undo]")?.parentElement ??
      root.appendChild(Object.assign(document.createElement("div"), { className: "controls" }));
    this.undo = this.#button("undo", () => this.#travel(this.#done, this.#undone));
    this.redo = this.#button("redo", () => this.#travel(this.#undone, this.#done), this.undo);
    const blank = () => Object.fromEntries(Object.keys(this.marks).map((key) => [key, ""]));
    this.clear = this.#button("clear", () => this.change(blank()), this.redo);
    this.ask = rules.hint && this.#button("hint", () => this.#askHint(), this.clear);
    this.verdict = Object.assign(document.createElement("p"), { className: "grid-verdict" });
    this.verdict.setAttribute("aria-live", "polite");
    this.bar.after(this.verdict);
    this.state = new FigureState(root, {
      name: rules.name,
      keepsFiles: true,
      read: () => null,
      draw: (_, progress) => this.#load(Object(progress)),
    });
  }

  start() {
    this.root.addEventListener("keydown", (event) => this.#key(event));
    if (this.rules.drags) {
      addEventListener("pointermove", (event) => this.#drag(event));
      addEventListener("pointerup", (event) => this.#drop(event.button === 2));
      addEventListener("pointercancel", () => this.#drop(false));
      // Chromium would take a quick drag for a fling, and the next tap for a wish to stop it.
      const keep = (/** @type {TouchEvent} */ event) => {
        if (this.#stroke?.changes && event.touches.length === 1) event.preventDefault();
      };
      this.root.addEventListener("touchmove", keep, { passive: false });
    }
    this.bar.removeAttribute("hidden");
    this.state.start();
    return this;
  }

  /** @param {Marks} changes One step for Undo. An empty mark is no mark. */
  change(changes) {
    const back = this.#apply(changes);
    if (Object.keys(back).length) {
      this.#done = [...this.#done, back].slice(-GridPuzzle.#REMEMBERED);
      this.#undone = [];
    }
    this.#save();
  }

  redraw() {
    const marks = { ...this.marks, ...this.#stroke?.changes };
    const { clashes = [], solved = false, message } = this.rules.check(marks, this);
    const [clashing, hint] = [new Set(clashes), this.#hint];
    const [look, here] = [new Set(hint?.look), new Set(hint?.cells)];
    for (const cell of this.cells) {
      const { button } = cell;
      button.dataset.mark = marks[cell.key] ?? "";
      button.toggleAttribute("data-clash", clashing.has(cell));
      button.toggleAttribute("data-current", cell === this.current);
      button.dataset.hint = here.has(cell) ? "here" : look.has(cell) ? "look" : "";
      if (clashing.has(cell)) button.setAttribute("aria-description", Words.say("grid_clash"));
      else button.removeAttribute("aria-description");
      if (this.rules.draw) continue;
      button.textContent = cell.given || button.dataset.mark;
      this.label(cell, button.textContent);
    }
    this.rules.draw?.(marks, this);
    this.root.toggleAttribute("data-solved", solved);
    const usual = solved ? Words.say("grid_solved") : clashes.length ? Words.say("grid_clash") : "";
    const text = hint?.text ?? message ?? usual;
    if (text !== this.verdict.textContent) this.verdict.textContent = text;
    this.verdict.dataset.kind = hint ? "hint" : solved ? "solved" : "fault";
    if (this.ask) this.ask.textContent = Words.say(hint ? "grid_apply" : "grid_hint");
    this.#enable([
      [this.undo, this.#done.length > 0],
      [this.redo, this.#undone.length > 0],
      [this.clear, Object.keys(this.marks).length > 0],
      [this.ask, !solved],
    ]);
  }

  /** @param {Cell} cell @param {string} content What a screen reader says after the cell's name. */
  label(cell, content) {
    cell.button.setAttribute("aria-label", `${cell.name}: ${content || Words.say("grid_blank")}`);
  }

  /** @param {HTMLTableElement} table @param {number} index */
  #makeGrid(table, index) {
    table.closest(".scroll")?.removeAttribute("tabindex");
    table.classList.add("grid-cells");
    table.classList.toggle("drags", !!this.rules.drags);
    /** @type {Cell[][]} */
    const grid = [];
    for (const [row, line] of [...table.tBodies[0].rows].entries()) {
      grid[row] = [...line.querySelectorAll("td")].map((place, column) => {
        const button = Object.assign(document.createElement("button"), { type: "button" });
        const given = place.textContent?.trim() ?? "";
        const name = Words.say("grid_cell", { row: row + 1, column: column + 1 });
        const cell = { key: `${index},${row},${column}`, row, column, given, name, button, grid };
        button.tabIndex = row || column ? -1 : 0;
        button.toggleAttribute("data-given", !!given);
        place.replaceChildren(button);
        this.#listen(cell);
        return cell;
      });
    }
    return grid;
  }

  /** @param {Cell} cell */
  #listen(cell) {
    const { button } = cell;
    button.addEventListener("focus", () => this.#select(cell));
    button.addEventListener("click", () => {
      button.focus(); // which Safari doesn't do by itself
      this.#select(cell);
      const mark = this.#next(cell, false);
      if (mark !== undefined) this.change({ [cell.key]: mark });
    });
    if (!this.rules.drags) return;
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    button.addEventListener("pointerdown", (event) => {
      // A finger is tied to where it began, and would click there at the end of a drag.
      if (button.hasPointerCapture(event.pointerId)) button.releasePointerCapture(event.pointerId);
      const mark = this.#next(cell, event.button === 2);
      this.#stroke = mark === undefined ? undefined : { from: cell, mark };
    });
  }

  /** @param {Cell} cell */
  #select(cell) {
    if (cell === this.current) return;
    for (const other of cell.grid.flat()) other.button.tabIndex = other === cell ? 0 : -1;
    this.current = cell;
    this.redraw();
  }

  /** The mark that a press would leave, if any.
   * @param {Cell} cell @param {boolean} isOther Whether it is with the right-hand button. */
  #next(cell, isOther) {
    const [{ cycle, press }, mark] = [this.rules, this.marks[cell.key] ?? ""];
    if (cell.given) return undefined;
    return press?.(mark, isOther) ?? (cycle && (cycle[cycle.indexOf(mark) + 1] ?? ""));
  }

  /** A drag keeps to a row or a column, and changes only cells that are marked as its first was.
   * @param {PointerEvent} event */
  #drag({ clientX, clientY }) {
    const stroke = this.#stroke;
    if (!stroke) return;
    const [{ from }, under] = [stroke, document.elementFromPoint(clientX, clientY)];
    const to = from.grid.flat().find(({ button }) => button.contains(under));
    if (!to || (to === from && !stroke.changes)) return;
    const isAcross = Math.abs(to.column - from.column) >= Math.abs(to.row - from.row);
    const line = isAcross ? from.grid[from.row] : from.grid.map((row) => row[from.column]);
    const ends = isAcross ? [from.column, to.column] : [from.row, to.row];
    const cells = line
      .slice(Math.min(...ends), Math.max(...ends) + 1)
      .filter((cell) => !cell.given && this.marks[cell.key] === this.marks[from.key]);
    // Back on its first cell, a drag is over, and what is left of it is a click.
    stroke.changes = Object.fromEntries(to === from ? [] : cells.map((c) => [c.key, stroke.mark]));
    this.redraw();
  }

  /** @param {boolean} isOther Whether it was the right-hand button, which sends no click. */
  #drop(isOther) {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (stroke && (stroke.changes || isOther))
      this.change(stroke.changes ?? { [stroke.from.key]: stroke.mark });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, shiftKey, altKey } = event;
    const [cell, step] = [this.current, GridPuzzle.#STEPS[key]];
    if (altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (!/^[yz]$/i.test(key)) return;
      (shiftKey || key === "y" ? this.redo : this.undo).click();
    } else if (cell && step && event.target === cell.button) {
      const next = cell.grid[cell.row + step[0]]?.[cell.column + step[1]];
      if (next && shiftKey && this.rules.drags && !next.given)
        this.change({ [next.key]: this.marks[cell.key] ?? "" });
      next?.button.focus();
    } else if (!(cell && this.rules.key?.(event, cell))) return;
    event.preventDefault();
  }

  /** The first press shows a hint, and the second carries it out. */
  #askHint() {
    if (this.#hint) return this.change(this.#hint.changes);
    this.#hint = this.rules.hint?.(this.marks, this);
    this.redraw();
  }

  /** @param {Marks} changes @returns {Marks} Those that would take them back. */
  #apply(changes) {
    /** @type {Marks} */
    const back = {};
    for (const [key, mark] of Object.entries(changes)) {
      if (mark === (this.marks[key] ?? "")) continue;
      back[key] = this.marks[key] ?? "";
      if (mark) this.marks[key] = mark;
      else delete this.marks[key];
    }
    return back;
  }

  /** @param {Marks[]} from @param {Marks[]} to */
  #travel(from, to) {
    to.push(this.#apply(from.pop() ?? {}));
    this.#save();
  }

  #save() {
    const { identity, marks } = this;
    this.state.keep({ identity, marks, done: this.#done, undone: this.#undone });
  }

  /** Marks that were made on another puzzle, before the author changed it, are dropped.
   * @param {Record<string, unknown>} saved */
  #load(saved) {
    /** @type {(value: unknown) => Marks} */
    const asMarks = (value) =>
      Object.fromEntries(Object.entries(Object(value)).filter(([, v]) => typeof v === "string"));
    const { marks, done, undone } = saved.identity === this.identity ? saved : Object();
    this.marks = asMarks(marks);
    [this.#done, this.#undone] = [done, undone].map((s) =>
      Array.isArray(s) ? s.map(asMarks) : [],
    );
    this.#hint = undefined;
    this.redraw();
  }

  /** The template's button of this name, or else a new one.
   * @param {string} name @param {() => void} action @param {Element} [after] */
  #button(name, action, after) {
    /** @type {HTMLButtonElement | null} */
    let button = this.bar.querySelector(`[data-${name}]`);
    if (!button) {
      button = Object.assign(document.createElement("button"), { type: "button" });
      button.toggleAttribute(`data-${name}`);
      button.textContent = Words.say(name === "undo" ? "undo" : `grid_${name}`);
      if (after) after.after(button);
      else this.bar.append(button);
    }
    button.addEventListener("click", action);
    return button;
  }

  /** A button that is switched off hands the keyboard's focus to one that is not.
   * @param {[HTMLButtonElement | undefined, boolean][]} states */
  #enable(states) {
    const loses = states.some(([button, on]) => !on && button === document.activeElement);
    for (const [button, on] of states) if (button) button.disabled = !on;
    if (loses) states.find(([button, on]) => button && on)?.[0]?.focus();
  }
}
