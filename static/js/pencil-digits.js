"use strict";
// The tool for digits and letters: a selection of cells, the pad, pencil marks and colours.

/** @typedef {"" | "notes" | "corner" | "colour"} PencilMode What a key of the pad writes. */

// biome-ignore lint/correctness/noUnusedVariables: the player uses it
class PencilDigits extends PencilTool {
  /** @type {Record<string, PencilMode>} By the name of its button. */
  static #MODES = { pencil: "notes", corner: "corner", colour: "colour" };
  /** @type {Record<string, string>} SudokuPad's keys for those buttons. Z lets them all up. */
  static #KEYS = { z: "", x: "corner", c: "pencil", v: "colour" };

  /** @type {{cursor?: Spot, text: string}} The last key, which may be the 1 of 12. */
  #typed = { text: "" };

  /** @param {HTMLElement} root @param {PencilData} play @param {Desk} desk */
  constructor(root, play, desk) {
    super(root, play, desk);
    this.values.shift();
    /** For each place, those that can't hold the same digit. */
    this.peers = play.places.map(() => /** @type {Set<number>} */ (new Set()));
    for (const { places } of play.rules.filter(({ kind }) => kind === "distinct"))
      for (const place of places)
        for (const other of places) if (other !== place) this.peers[place].add(other);
    this.pad = [...root.querySelectorAll("[data-digit]")];
    this.notes = new PencilNotes(play);
    for (const [index, key] of this.pad.entries()) {
      const digit = Number(key.getAttribute("data-digit"));
      key.addEventListener("click", () => this.#enter(digit, this.#mode));
      if (digit && key instanceof HTMLElement)
        key.style.setProperty("--tint", PencilNotes.TINTS[index] ?? "");
    }
    for (const name of [...Object.keys(PencilDigits.#MODES), "several"])
      root
        .querySelector(`button[data-${name}]`)
        ?.addEventListener("click", () => this.#press(name));
  }

  /** @returns {PencilMode} */
  get #mode() {
    return Object.entries(PencilDigits.#MODES).find(([name]) => this.isOn(name))?.[1] ?? "";
  }

  /** Only one mode is down at a time. @param {string} name */
  #press(name, isOn = !this.isOn(name)) {
    for (const each of name === "several" ? [name] : Object.keys(PencilDigits.#MODES))
      this.root
        .querySelector(`button[data-${each}]`)
        ?.setAttribute("aria-pressed", `${isOn && each === name}`);
  }

  /** @param {number} place */
  possible(place) {
    const values = super.possible(place);
    return this.value(place) ? values : this.#unseen(place, values, true);
  }

  /** @param {number} place */
  open(place) {
    const [possible, notes] = [this.possible(place), this.#notes(place)];
    return notes.length ? possible.filter((digit) => notes.includes(digit)) : possible;
  }

  /** @param {number} place @param {number[]} values */
  gain(place, values) {
    return values.length === 1 && !this.value(place) ? values[0] : undefined;
  }

  /** A cell with no pencil marks counts as having all that are possible.
   * @param {number} place @param {number[]} values */
  narrow(place, values) {
    if (this.value(place)) return {};
    if (values.length === 1) return super.narrow(place, values);
    const had = this.#notes(place).length ? this.list(place, "notes") : this.possible(place);
    const notes = had.filter((digit) => values.includes(digit));
    return { ...super.narrow(place, values), ...this.listed(place, "notes", notes) };
  }

  /** @param {Marks} marks */
  draw(marks) {
    const digits = this.play.places.map((_, place) => this.value(place));
    const isSquare = digits.length === this.play.most ** 2;
    for (const key of this.pad) {
      const count = digits.filter((digit) => `${digit}` === key.getAttribute("data-digit")).length;
      key.toggleAttribute("data-done", isSquare && count >= this.play.most);
    }
    const cornered = digits.map((_, place) => this.#notes(place, "corner"));
    const notes = cornered.map((own, place) =>
      this.notes.centre(place, this.#notes(place), !!own[0]),
    );
    const corners = cornered.map((own, place) => this.notes.corners(place, own));
    return `${super.draw(marks)}<g class="pencil-notes">${notes.join("")}</g>
      <g class="pencil-corner-marks">${corners.join("")}</g>`;
  }

  wash() {
    const here = this.selected.length === 1 ? this.places.get(`${this.cursor}`) : undefined;
    const tints = this.play.places.map((_, p) => this.notes.colours(p, this.list(p, "colour")));
    const colours = `<g class="pencil-tints">${tints.join("")}</g>`;
    if (here === undefined) return colours;
    const digit = this.value(here);
    const same = [...this.places.values()].filter((place) => digit && this.value(place) === digit);
    const squares = (/** @type {number[]} */ places) => places.map((p) => this.halo(p)).join("");
    return `<g class="pencil-near">${squares([...this.peers[here]])}</g>
      <g class="pencil-same">${squares(same)}</g>${colours}`;
  }

  /** @param {number} place @param {number} digit */
  shape(place, digit) {
    const [y, x] = this.play.places[place];
    const text = this.notes.symbol(digit);
    return `<text x="${20 * x}" y="${20 * y + 8 + this.play.drop}" font-size="24">${text}</text>`;
  }

  /** @param {number} place @param {number[]} digits */
  sketch(place, digits, shown = digits) {
    if (this.value(place)) return "";
    const cover = `<g class="pencil-cover">${PencilTool.square(this.play.places[place], 18)}</g>`;
    return cover + (digits[1] ? this.notes.centre(place, shown) : super.sketch(place, digits));
  }

  /** @param {number} place @param {number[]} digits */
  preview(place, digits) {
    const kept = this.open(place).filter((digit) => digits.includes(digit));
    return this.sketch(place, digits, kept);
  }

  /** @param {Spot} spot */
  describe(spot) {
    const place = this.places.get(`${spot}`);
    if (place === undefined) return "";
    const [digit, colours] = [this.value(place), this.list(place, "colour")];
    const [notes, corners] = [this.#notes(place), this.#notes(place, "corner")];
    const own = digit ? this.word([digit]) : !notes[0] && !corners[0] && Words.say("grid_blank");
    const said = [
      this.given.has(place) ? Words.say("sudoku_given", { digits: `${digit}` }) : own,
      notes[0] && Words.say("sudoku_pencilled", { digits: this.word(notes) }),
      corners[0] && Words.say("pencil_cornered", { digits: this.word(corners) }),
      colours[0] && Words.say("pencil_coloured", { digits: colours.join(", ") }),
    ];
    return said.filter(Boolean).join("; ");
  }

  /** @param {number[]} digits */
  word(digits) {
    return digits.map((digit) => this.play.symbols?.[digit - 1] ?? digit).join(", ");
  }

  /** @param {Spot} point @param {PointerEvent} event @returns {Stroke | undefined} */
  stroke(point, { shiftKey, ctrlKey, metaKey, pointerType }) {
    const [first, isAdding] = [this.nearest(point), shiftKey || ctrlKey || metaKey];
    // A finger may be about to scroll, so it selects only as it lifts.
    if (pointerType === "touch" && !this.isOn("several"))
      return { changes: {}, move: () => {}, end: () => this.#choose(first, false) };
    this.#choose(first, isAdding || this.isOn("several"));
    let last = point;
    const move = (/** @type {Spot} */ to) => {
      for (const each of PencilTool.between(last, to)) {
        const cell = this.nearest(each);
        const isWellIn = Math.hypot(each[0] - cell[0], each[1] - cell[1]) < 0.95;
        if (isWellIn && `${cell}` !== `${first}`) this.#add(cell);
      }
      last = to;
    };
    return { changes: {}, move };
  }

  /** @param {Spot} from @param {Spot} way @param {boolean} isShifted */
  step(from, way, isShifted) {
    const before = this.selected;
    super.step(from, way, isShifted);
    if (!isShifted) return;
    const [to] = this.selected;
    this.selected = before;
    this.#add(to);
  }

  /** @param {KeyboardEvent} event */
  key({ key, code, shiftKey, ctrlKey, metaKey }) {
    const [{ symbols, centred, most }, letter] = [this.play, key.toLowerCase()];
    // Shift turns 1 into "!", except where digits need it, as in France.
    const isPlain = /^\d$/.test(key);
    const typed = isPlain ? key : (/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? key.toUpperCase());
    const isShifted = shiftKey && !isPlain && /^\d$/.test(typed);
    /** @type {PencilMode} */
    let mode = isShifted ? (centred ? "corner" : "notes") : this.#mode;
    if (ctrlKey || metaKey) mode = shiftKey ? "colour" : "notes";
    /** @type {(text: string) => number} */
    const digitOf = (text) => (symbols ? symbols.indexOf(text) + 1 : +text <= most ? +text : 0);
    const { cursor, text: before } = this.#typed;
    const both = cursor === this.cursor && before !== "0" && !mode ? digitOf(before + typed) : 0;
    if (both || digitOf(typed) || /^\d$/.test(typed)) {
      this.#typed = { cursor: this.cursor, text: both ? before + typed : typed };
      if (both || digitOf(typed) || typed === "0") this.#enter(both || digitOf(typed), mode);
    } else if (key === "Backspace" || key === "Delete") this.#enter(0, this.#mode);
    else if (key === "Escape" && this.selected.length > 1) this.selected = this.selected.slice(-1);
    else if (letter === "p") this.#press("pencil");
    else if (letter in PencilDigits.#KEYS) this.#press(PencilDigits.#KEYS[letter], true);
    else return false;
    return true;
  }

  /** @param {Spot} cell @param {boolean} isAdding A cell that is added twice is taken out. */
  #choose(cell, isAdding) {
    const others = this.selected.filter((each) => `${each}` !== `${cell}`);
    const isOut = others.length && others.length < this.selected.length;
    this.selected = !isAdding ? [cell] : isOut ? others : [...others, cell];
  }

  /** @param {Spot} cell */
  #add(cell) {
    this.selected = [...this.selected.filter((each) => `${each}` !== `${cell}`), cell];
  }

  /** Write a digit in the selected cells, or take it out if they all have it. 0 erases.
   * @param {number} digit @param {PencilMode} mode */
  #enter(digit, mode) {
    const all = this.selected.flatMap((spot) => this.places.get(`${spot}`) ?? []);
    const places = all.filter((place) => !this.given.has(place));
    if (!digit) this.#erase(all, mode);
    else if (mode === "colour") this.#note(PencilNotes.TINTS[digit - 1] ? all : [], mode, digit);
    else if (mode) {
      const empty = places.filter((place) => !this.value(place));
      const able = empty.filter((place) => this.#unseen(place, [digit]).length);
      this.#note(able, mode, digit);
      if (empty.length && !able.length) this.desk.tell(Words.say("pencil_ruled_out", { digit }));
    } else {
      const mark = places.every((place) => this.value(place) === digit) ? "" : `${digit}`;
      this.desk.change(Object.fromEntries(places.map((place) => [this.keys[place], mark])));
    }
  }

  /** @param {number[]} places @param {"notes" | "corner" | "colour"} kind @param {number} digit */
  #note(places, kind, digit) {
    const isOut = places.every((place) => this.list(place, kind).includes(digit));
    const changes = places.map((place) => {
      const others = this.list(place, kind).filter((each) => each !== digit);
      return this.listed(place, kind, isOut ? others : [...others, digit]);
    });
    this.desk.change(Object.assign({}, ...changes));
  }

  /** Each press takes out one kind of mark, from the digits down.
   * @param {number[]} places @param {PencilMode} mode */
  #erase(places, mode) {
    const first = mode === "colour" ? [mode] : [];
    for (const kind of [...first, "", mode, "notes", "corner", "colour"]) {
      const keys = places.map((place) => `${this.keys[place]} ${kind}`.trim());
      if (keys.some((key) => this.desk.marks[key]))
        return this.desk.change(Object.fromEntries(keys.map((key) => [key, ""])));
    }
  }

  /** A placed digit only hides the marks that it rules out, so they come back if it is erased.
   * @param {number} place @param {"notes" | "corner"} kind */
  #notes(place, kind = "notes") {
    const notes = this.list(place, kind);
    return !notes.length || this.value(place) ? [] : this.#unseen(place, notes);
  }

  /** A given hides no pencil marks: it is never erased, and readers have saved such marks.
   * @param {number} place @param {number[]} digits */
  #unseen(place, digits, byGivens = false) {
    const peers = [...this.peers[place]].filter((peer) => byGivens || !this.given.has(peer));
    const seen = peers.map((peer) => this.value(peer));
    return digits.filter((digit) => !seen.includes(digit));
  }
}
