// A sudoku's rules, pad and hints. Until a reveal, the page holds neither solution nor steps.
"use strict";
{
  /** @typedef {{kind: string, number: number, cells: string[]}} Unit Cells are named as r1c1. */
  /**
   * @typedef {object} Step From generator/exhibits/_sudoku_steps.py.
   * @property {string} kind
   * @property {Record<string, number>} places
   * @property {Record<string, number[]>} strikes
   * @property {Unit[]} units
   * @property {Unit[]} others
   * @property {Values} values
   */

  /** @type {(tag: string, text?: string, className?: string) => HTMLElement} */
  const make = (tag, textContent = "", className = "") =>
    Object.assign(document.createElement(tag), { textContent }, className && { className });
  /** @type {(cell: Cell) => string} */
  const nameOf = ({ row, column }) => `r${row + 1}c${column + 1}`;
  // Besides a cell's digit, the marks hold its pencil marks, and what hints have struck out of it.
  const notes = (/** @type {Cell} */ cell) => `${cell.key} notes`;
  const struck = (/** @type {Cell} */ cell) => `${cell.key} struck`;
  /** @type {(digits: string | undefined, out: string) => string} */
  const without = (digits = "", out) => [...digits].filter((d) => !out.includes(d)).join("");
  /** @type {(units: Unit[]) => string} */
  const said = (units) =>
    units
      .map(({ kind, number, cells }) =>
        Words.say(`sudoku_unit_${kind}`, { number, cell: cells[0] }),
      )
      .join(", ");

  class Sudoku {
    /** @param {HTMLElement} root */
    constructor(root) {
      const grid = root.dataset.grid ?? "";
      const size = Math.sqrt(grid.length);
      this.digits = "123456789".slice(0, size);
      /** @type {Unit[]} */
      this.units = JSON.parse(root.dataset.units ?? "");
      const fold = /** @type {HTMLElement | null} */ (root.querySelector("[data-steps]"));
      this.solution = fold?.dataset.solution ?? "";
      /** @type {Step[]} All but the singles, which are looked for in the reader's own grid. */
      this.steps = JSON.parse(fold?.dataset.steps ?? "[]");

      const table = document.createElement("table");
      for (let row = 0; row < size; row++) {
        const line = table.insertRow();
        for (const given of grid.slice(row * size, (row + 1) * size))
          line.insertCell().textContent = given.replace(".", "");
      }
      root.querySelector(".sudoku-board")?.prepend(table);
      root.querySelector(".sudoku-board > svg")?.setAttribute("aria-hidden", "true");
      this.pencil = /** @type {HTMLElement} */ (root.querySelector("[data-pencil]"));
      this.pad = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-digit]")]);
      this.puzzle = new GridPuzzle(root, {
        name: "sudoku",
        identity: grid + this.units.map((unit) => unit.number + unit.cells[1]).join(""),
        check: (marks) => this.check(marks),
        draw: (marks) => this.draw(marks),
        key: (event) => this.key(event),
        hint: fold ? (marks) => this.hint(marks) : undefined,
      });
      this.byName = new Map(this.puzzle.cells.map((cell) => [nameOf(cell), cell]));
      /** The other cells that share a unit with each. */
      this.peers = new Map(
        this.puzzle.cells.map((cell) => {
          const own = this.units.filter(({ cells }) => cells.includes(nameOf(cell)));
          return [cell, this.find(own.flatMap(({ cells }) => cells)).filter((c) => c !== cell)];
        }),
      );
      for (const cage of this.units.filter(({ kind }) => kind === "cage"))
        for (const cell of this.find(cage.cells))
          cell.name += `, ${Words.say("sudoku_in_cage", { number: cage.number, cell: cage.cells[0] })}`;
      for (const region of this.units.filter(({ kind }) => kind === "region"))
        for (const cell of this.find(region.cells)) cell.name += `, ${said([region])}`;

      for (const key of this.pad)
        key.addEventListener("click", () => this.enter(key.dataset.digit ?? "", this.isPencil));
      this.pencil.addEventListener("click", () =>
        this.pencil.setAttribute("aria-pressed", `${!this.isPencil}`),
      );
      root.querySelector(".sudoku-side")?.removeAttribute("hidden");
      this.puzzle.start();
    }

    get isPencil() {
      return this.pencil.getAttribute("aria-pressed") === "true";
    }

    /** @param {string[]} names */
    find(names) {
      return [...new Set(names)].flatMap((name) => this.byName.get(name) ?? []);
    }

    /** @param {Cell} cell @param {Marks} marks */
    digit(cell, marks) {
      return cell.given || marks[cell.key] || "";
    }

    /** @param {Marks} marks */
    check(marks) {
      const clashes = this.units.flatMap(({ kind, number, cells }) => {
        const filled = this.find(cells).filter((cell) => this.digit(cell, marks));
        const digits = filled.map((cell) => this.digit(cell, marks));
        const sum = digits.reduce((total, digit) => total + Number(digit), 0);
        const isOff = filled.length < cells.length ? sum >= number : sum !== number;
        if (kind === "cage" && isOff) return filled;
        return filled.filter((_, i) => digits.indexOf(digits[i]) !== digits.lastIndexOf(digits[i]));
      });
      const isFull = this.puzzle.cells.every((cell) => this.digit(cell, marks));
      return { clashes, solved: isFull && !clashes.length };
    }

    /** @param {Marks} marks */
    draw(marks) {
      const { cells, current } = this.puzzle;
      const [chosen, near] = current ? [this.digit(current, marks), this.peers.get(current)] : [];
      for (const cell of cells) {
        const [{ button }, digit] = [cell, this.digit(cell, marks)];
        const pencilled = digit ? [] : [...(marks[notes(cell)] ?? "")];
        const shown = cell.given ? "" : digit || ` ${pencilled}`;
        // The picture behind has the givens. Only a cell that has changed is redrawn, since
        // redrawing one under a finger would swallow its click.
        if (button.dataset.shown !== shown) {
          button.replaceChildren(cell.given ? "" : digit);
          for (const note of pencilled) button.append(make("small", note, `note-${note}`), " ");
          button.dataset.shown = shown;
        }
        button.toggleAttribute("data-near", !!near?.includes(cell));
        button.toggleAttribute("data-same", !!digit && digit === chosen);
        const key = cell.given ? "sudoku_given" : pencilled.length ? "sudoku_pencilled" : "";
        const digits = digit || pencilled.join(", ");
        this.puzzle.label(cell, key ? Words.say(key, { digits }) : digit);
      }
      for (const key of this.pad) {
        const count = cells.filter((cell) => this.digit(cell, marks) === key.dataset.digit).length;
        key.toggleAttribute("data-done", !!key.dataset.digit && count >= this.digits.length);
      }
    }

    /** @param {KeyboardEvent} event */
    key({ key, code, shiftKey }) {
      // Shift turns 1 into "!", except where digits need it, as in France.
      const isShifted = shiftKey && !/^\d$/.test(key);
      const digit = /^\d$/.test(key) ? key : /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
      if (digit && this.digits.includes(digit)) this.enter(digit, this.isPencil || isShifted);
      else if (digit === "0" || key === "Backspace" || key === "Delete") this.enter("", false);
      else if (key.toLowerCase() === "p") this.pencil.click();
      else return false;
      return true;
    }

    /** Write a digit in the current cell, or take it out again. No digit erases.
     * @param {string} digit @param {boolean} inPencil */
    enter(digit, inPencil) {
      const { current: cell, marks } = this.puzzle;
      if (!cell || cell.given) return;
      const [was, noted] = [marks[cell.key], marks[notes(cell)] ?? ""];
      if (!digit) this.puzzle.change({ [was ? cell.key : notes(cell)]: "" });
      else if (!inPencil)
        this.puzzle.change(was === digit ? { [cell.key]: "" } : this.place(cell, digit, marks));
      else if (!was) {
        const now = noted.includes(digit)
          ? without(noted, digit)
          : [...noted, digit].sort().join("");
        this.puzzle.change({ [notes(cell)]: now });
      }
    }

    /** The changes that write a digit, and rub it out of the pencil marks that it rules out.
     * @param {Cell} cell @param {string} digit @param {Marks} marks */
    place(cell, digit, marks) {
      const keys = (this.peers.get(cell) ?? []).map(notes);
      const rubbed = keys.map((key) => [key, without(marks[key], digit)]);
      return { ...Object.fromEntries(rubbed), [cell.key]: digit };
    }

    /** The digits that a cell may still hold. @param {Cell} cell @param {Marks} marks */
    open(cell, marks) {
      if (this.digit(cell, marks)) return "";
      const seen = (this.peers.get(cell) ?? []).map((peer) => this.digit(peer, marks));
      return without(this.digits, seen.join("") + (marks[struck(cell)] ?? ""));
    }

    /** @param {Marks} marks @returns {Hint | undefined} */
    hint(marks) {
      const wrong = this.puzzle.cells.find(
        (cell, index) => marks[cell.key] && marks[cell.key] !== this.solution[index],
      );
      if (wrong) {
        const text = Words.say("sudoku_wrong", { cell: nameOf(wrong), digits: marks[wrong.key] });
        return { text, cells: [wrong], changes: { [wrong.key]: "" } };
      }
      const open = (/** @type {string} */ name) => this.open(this.find([name])[0], marks);
      // Failing a single, take the first of the build's steps that still changes a cell. Those
      // before it change nothing, so the reader already knows all that it rests on.
      const step =
        this.single(open) ??
        this.steps.find(({ places, strikes }) =>
          Object.entries({ ...places, ...strikes }).some(
            ([name, digits]) => without(open(name), `${digits}`) !== open(name),
          ),
        );
      return step && this.explain(step, marks);
    }

    /** @param {(name: string) => string} open @returns {Step | undefined} */
    single(open) {
      /** @type {(kind: string, name: string, digit: string, units: Unit[]) => Step} */
      const step = (kind, name, digit, units) => {
        const values = { cells: name, digits: digit, count: digit };
        return { kind, places: { [name]: Number(digit) }, strikes: {}, units, others: [], values };
      };
      for (const unit of this.units.filter(({ kind }) => kind !== "cage"))
        for (const digit of this.digits) {
          const places = unit.cells.filter((name) => open(name).includes(digit));
          if (places.length === 1) return step("hidden_single", places[0], digit, [unit]);
        }
      const name = [...this.byName.keys()].find((each) => open(each).length === 1);
      return name ? step("naked_single", name, open(name), []) : undefined;
    }

    /** @param {Step} step @param {Marks} marks @returns {Hint} */
    explain({ kind, places, strikes, units, others, values }, marks) {
      const named = { ...values, unit: said(units), other: said(others) };
      const text = Words.say(`sudoku_step_${kind}`, named)
        .replace(/^./, (c) => c.toUpperCase())
        .replaceAll(" ≠ ", "\u00a0≠\u00a0");
      /** @type {Marks} */
      const changes = {};
      for (const cell of this.find(Object.keys(places)))
        Object.assign(changes, this.place(cell, `${places[nameOf(cell)]}`, marks));
      for (const cell of this.find(Object.keys(strikes))) {
        const out = strikes[nameOf(cell)].join("");
        changes[struck(cell)] = without(marks[struck(cell)], out) + out;
        changes[notes(cell)] = without(this.open(cell, marks), out);
      }
      const look = this.find([
        ...units.flatMap(({ cells }) => cells),
        ...`${values.cells}`.split(", "),
      ]);
      return { text, changes, look, cells: this.find(Object.keys({ ...places, ...strikes })) };
    }
  }

  for (const root of document.querySelectorAll("div.sudoku"))
    new Sudoku(/** @type {HTMLElement} */ (root));
}
