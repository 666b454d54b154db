"use strict";
// Draws what a reader notes in a cell: pencil marks, marks in its corners, and colours.

// biome-ignore lint/correctness/noUnusedVariables: the tool for digits uses it
class PencilNotes {
  /** For the first nine keys of the pad. */
  static TINTS = "#8a9099 #2fb84e #b657de #f28c1b #e5484d #e8c413 #2f9be8 #18c2b0 #f075b5".split(
    " ",
  );
  /** Where corner marks go, in SudokuPad's order: [across, down]. */
  static #CORNERS = [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
    [0, -1],
    [0, 1],
    [-1, 0],
    [1, 0],
  ];

  /** @param {PencilData} play */
  constructor(play) {
    this.play = play;
  }

  /** How a digit is written, as SVG. @param {number} digit */
  symbol(digit) {
    const text = this.play.symbols?.[digit - 1] ?? `${digit}`;
    return text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  }

  /** Each pencil mark has its own part of the cell. Where that is taken, they close up instead.
   * @param {number} place @param {number[]} digits */
  centre(place, digits, hasCorners = false) {
    const { drop, most, centred } = this.play;
    const text = this.#text.bind(this, place);
    if (!drop && most <= 9 && !centred && !hasCorners) {
      const across = most > 4 ? 3 : 2;
      const [pitch, top, size] = most > 6 ? [11.5, -7.2, 13.5] : [16, -3, 15];
      const left = (/** @type {number} */ i) => (34.5 / across) * ((i % across) - (across - 1) / 2);
      const down = (/** @type {number} */ i) => top + pitch * Math.floor(i / across);
      return digits.map((d) => text(this.symbol(d), left(d - 1), down(d - 1), size)).join("");
    }
    const gap = most > 9 && !this.play.symbols ? " " : "";
    const line = (/** @type {number[]} */ some) => some.map((d) => this.symbol(d)).join(gap);
    const isLong = line(digits).length > 4 && !hasCorners;
    const half = isLong ? Math.ceil(digits.length / 2) : digits.length;
    const rows = [line(digits.slice(0, half)), line(digits.slice(half))].filter(Boolean);
    const size = Math.min(
      rows[1] || hasCorners ? 13.5 : 15,
      64 / Math.max(...rows.map((row) => row.length)),
    );
    const top = hasCorners ? 4.5 : drop + (rows[1] ? 1 : 6) - (drop ? 0 : 1.5);
    return rows.map((row, i) => text(row, 0, top + 11 * i, size)).join("");
  }

  /** A clue may have the top left. Those that don't fit share the last corner.
   * @param {number} place @param {number[]} digits */
  corners(place, digits) {
    const spots = PencilNotes.#CORNERS.slice(this.play.drop ? 1 : 0);
    const texts = digits.map((digit) => this.symbol(digit));
    texts.push(texts.splice(spots.length - 1).join(""));
    const drawn = texts.map((text, i) =>
      text ? this.#text(place, text, 12.5 * spots[i][0], 4 + 12 * spots[i][1], 12) : "",
    );
    return drawn.join("");
  }

  /** Several colours share a cell as stripes. @param {number} place @param {number[]} tints */
  colours(place, tints) {
    const [[y, x], width] = [this.play.places[place], 40 / tints.length];
    const stripes = tints.map((tint, i) => {
      const box = `x="${20 * x - 20 + i * width}" y="${20 * y - 20}" width="${width}" height="40"`;
      return `<rect ${box} fill="${PencilNotes.TINTS[tint - 1]}"/>`;
    });
    return stripes.join("");
  }

  /** @param {number} place @param {string} text @param {number} dx @param {number} dy @param {number} size */
  #text(place, text, dx, dy, size) {
    const [y, x] = this.play.places[place];
    return `<text x="${20 * x + dx}" y="${20 * y + dy}" font-size="${size}">${text}</text>`;
  }
}
