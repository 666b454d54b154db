"use strict";
// What the tools for digits, shading and lines share: the places of a puzzle, and what the reader's
// marks say of each. A spot is [y, x] in doubled coordinates, and a place is an index into `places`.

/** @typedef {number[]} Spot A pointer's has fractions. */
/** @typedef {[place: number, values: number[]][]} Left What is still possible in some places. */
/**
 * @typedef {object} PencilData From generator/pencil/exhibit.py, with its phrases said.
 * @property {number} height
 * @property {number} width
 * @property {"digits" | "shading" | "lines"} kind
 * @property {string} look
 * @property {string} blank
 * @property {string} [shape]
 * @property {number} most
 * @property {Spot[]} places
 * @property {number[][]} [ends]
 * @property {[number, number][]} given
 * @property {number} drop
 * @property {[number, number, number[]][]} spoken
 * @property {string[]} says
 * @property {PencilRule[]} rules
 * @property {boolean} [straight] Whether a drag keeps to its row or column.
 * @property {string} [identity]
 * @property {string[]} [symbols] How the digits are written, if not as numbers.
 * @property {boolean} [centred] Whether pencil marks and their keys are as in SudokuPad.
 * @property {string} [hash] Of the solution, if the rules don't tell it. Empty if there is none.
 * @property {string} [salt]
 * @property {Partial<PencilData>[]} [more] A board's other tools.
 * @property {number[]} [sealed] Which of a board's tools the hash covers.
 */
/**
 * @typedef {object} Stroke A press or a drag under way.
 * @property {Marks} changes What it would do if it ended now.
 * @property {(point: Spot) => void} move
 * @property {() => void} [end]
 * @property {string} [svg] Drawn while it lasts.
 */
/** @typedef {"notes" | "struck" | "corner" | "colour"} PencilList */
/** @typedef {{marks: Marks, change: (changes: Marks) => void, tell: (text: string) => void}} Desk */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class PencilTool {
  /** Whether the keyboard moves among corners rather than cells. */
  isOnCorners = false;
  /** @type {Spot[]} The cursor is the last. Only digits may have more than one. */
  selected = [];

  /** @param {HTMLElement} root @param {PencilData} play @param {Desk} desk */
  constructor(root, play, desk) {
    this.root = root;
    this.play = play;
    this.desk = desk;
    this.places = new Map(play.places.map((spot, place) => [`${spot}`, place]));
    this.given = new Map(play.given);
    // A cell's key is the one under which readers have saved sudoku and nonograms.
    const table = play.more && play.kind === "shading" ? 1 : 0;
    this.keys = play.places.map(([y, x]) =>
      play.kind === "lines" ? `${y},${x}` : `${table},${y >> 1},${x >> 1}`,
    );
    this.values = Array.from({ length: play.most + 1 }, (_, value) => value);
    const modes = [...root.querySelectorAll("[data-fill], [data-cross]")];
    for (const mode of modes)
      mode.addEventListener("click", () => {
        for (const each of modes) each.setAttribute("aria-pressed", `${each === mode}`);
      });
  }

  /** @returns {Spot | undefined} */
  get cursor() {
    return this.selected.at(-1);
  }

  /** @param {string} name Of a button that stays down. */
  isOn(name) {
    return !!this.root.querySelector(`[data-${name}][aria-pressed="true"]`);
  }

  /** The place at a spot, if the reader may mark it. @param {Spot | undefined} spot */
  free(spot) {
    const place = this.places.get(`${spot}`);
    return place === undefined || this.given.has(place) ? undefined : place;
  }

  /** The nearest cell or corner, even to a point outside the grid. @param {Spot} point */
  nearest(point, isCorner = this.isOnCorners) {
    const [odd, sizes] = [isCorner ? 0 : 1, [this.play.height, this.play.width]];
    return point.map((at, axis) =>
      Math.min(Math.max(2 * Math.round((at - odd) / 2) + odd, odd), 2 * sizes[axis] - odd),
    );
  }

  /** How a value is saved. @param {number} value */
  mark(value) {
    return `${value}`;
  }

  /** @param {number} place @returns {number | null} Null while it is undecided. */
  value(place, marks = this.desk.marks) {
    const mark = marks[this.keys[place]];
    const marked = mark ? this.values.find((value) => this.mark(value) === mark) : undefined;
    return this.given.get(place) ?? marked ?? null;
  }

  /** What the reader's firm marks, and the hints that they took, leave open. @param {number} place */
  possible(place) {
    const [value, struck] = [this.value(place), this.list(place, "struck")];
    return value === null ? this.values.filter((each) => !struck.includes(each)) : [value];
  }

  /** The same, less what their pencil marks leave out. @param {number} place */
  open(place) {
    return this.possible(place);
  }

  /** Whether the grid says all this already. @param {Left} left */
  shows(left) {
    return left.every(([place, values]) => this.open(place).every((v) => values.includes(v)));
  }

  /** The mark that only these values being left calls for, if the reader lacks it.
   * @param {number} place @param {number[]} values @returns {number | undefined} */
  gain(place, values) {
    const [least, value] = [Math.min(...values), this.value(place)];
    return (values.length === 1 || least) && least > (value ?? -1) ? least : undefined;
  }

  /** The changes that leave a place only these values. @param {number} place @param {number[]} values */
  narrow(place, values) {
    const gain = this.gain(place, values);
    const marked = gain === undefined ? {} : { [this.keys[place]]: this.mark(gain) };
    if (gain === Math.max(...values)) return marked;
    const out = this.possible(place).filter((value) => !values.includes(value));
    return { ...marked, ...this.listed(place, "struck", [...this.list(place, "struck"), ...out]) };
  }

  /** @param {number} place @param {number} right */
  isWrong(place, right) {
    return (this.value(place) ?? right) !== right;
  }

  /** The clashes to show. @param {PencilClash[]} clashes */
  blame(clashes) {
    return clashes;
  }

  /** Values that are kept beside a place's mark, a letter each.
   * @param {number} place @param {PencilList} kind */
  list(place, kind) {
    return [...(this.desk.marks[`${this.keys[place]} ${kind}`] ?? "")].map((c) => parseInt(c, 36));
  }

  /** @param {number} place @param {PencilList} kind @param {number[]} values @returns {Marks} */
  listed(place, kind, values) {
    const letters = [...new Set(values)].map((value) => value.toString(36));
    return { [`${this.keys[place]} ${kind}`]: letters.sort().join("") };
  }

  /** @param {Marks} marks @returns {string} The SVG of the marks. */
  draw(marks) {
    const drawn = this.play.places.map((_, place) => {
      const value = this.given.has(place) ? null : this.value(place, marks);
      if (value === null) return "";
      const shape = this.shape(place, value);
      return `<g data-place="${place}" class="pencil-${value ? "firm" : "blank"}">${shape}</g>`;
    });
    return drawn.join("");
  }

  /** @param {Marks} _marks @returns {string} The SVG of what follows from them, under the ruling. */
  wash(_marks) {
    return "";
  }

  /** @returns {string} The SVG of the cursor, where its button's outline won't do. */
  ring() {
    return "";
  }

  /** The SVG that points out a place. @param {number} place */
  halo(place) {
    return PencilTool.square(this.play.places[place]);
  }

  /** @param {number} _place @param {number} _value @returns {string} The SVG of one mark. */
  shape(_place, _value) {
    return "";
  }

  /** The SVG of what a supposition leaves in a place. @param {number} place @param {number[]} values */
  sketch(place, values) {
    const gain = this.gain(place, values);
    return gain === undefined ? "" : this.shape(place, gain);
  }

  /** The SVG of what carrying out a hint would leave. @param {number} place @param {number[]} values */
  preview(place, values) {
    return this.sketch(place, values);
  }

  /** @param {number[]} values @returns {string} These being left in a place, in words. */
  word(values) {
    return values.join(", ");
  }

  /** @param {Spot} _spot @returns {string} What a screen reader says of the marks there. */
  describe(_spot) {
    return "";
  }

  /** @param {Spot} _point @param {PointerEvent} _event @returns {Stroke | undefined} */
  stroke(_point, _event) {
    return undefined;
  }

  /** A press by keyboard or screen reader. @param {Spot} _spot */
  press(_spot) {}

  /** @param {KeyboardEvent} _event @returns {boolean} Whether it used the key. */
  key(_event) {
    return false;
  }

  /** An arrow key. @param {Spot} from @param {Spot} way @param {boolean} _isShifted */
  step(from, way, _isShifted) {
    this.selected = [this.nearest([from[0] + 2 * way[0], from[1] + 2 * way[1]])];
  }

  /** Points close together from one to the other, so that a fast drag skips nothing.
   * @param {Spot} from @param {Spot} to */
  static between([y, x], [toY, toX]) {
    const count = Math.ceil(5 * Math.hypot(toY - y, toX - x));
    const shares = Array.from({ length: count }, (_, i) => (i + 1) / count);
    return shares.map((share) => [y + (toY - y) * share, x + (toX - x) * share]);
  }

  /** @param {Spot} spot */
  static square([y, x], half = 20) {
    return `<rect x="${20 * x - half}" y="${20 * y - half}" width="${2 * half}" height="${2 * half}"/>`;
  }

  /** @param {Spot} spot @param {number} half */
  static cross([y, x], half) {
    const path = `M${20 * x - half} ${20 * y - half}l${2 * half} ${2 * half}m0 ${-2 * half}l${-2 * half} ${2 * half}`;
    return `<path class="pencil-thin" d="${path}"/>`;
  }
}
