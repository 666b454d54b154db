"use strict";
// Where a solver is in a crossword, and the ways to move. A place is an index into `places`.

/**
 * @typedef {object} CrosswordData From generator/exhibits/crossword.py.
 * @property {Spot[]} places The squares that take a letter.
 * @property {[number, string][]} given
 * @property {number[][]} entries The places of each, in the order of the clues.
 * @property {string} salt
 * @property {string} hash
 */

// biome-ignore lint/correctness/noUnusedVariables: the player uses it
class CrosswordGrid {
  /** @param {CrosswordData} play @param {(place: number) => string} letter */
  constructor({ places, entries }, letter) {
    this.places = places;
    this.entries = entries;
    this.letter = letter;
    this.index = new Map(places.map((spot, place) => [`${spot}`, place]));
    /** @type {(number | undefined)[][]} For each place, its entry across and its entry down. */
    this.through = places.map(() => [undefined, undefined]);
    for (const [entry, own] of entries.entries())
      for (const place of own) this.through[place][this.#wayOf(entry)] = entry;
    this.place = entries[0][0];
    /** 0 is across, and 1 is down. */
    this.way = this.#wayOf(0);
  }

  get entry() {
    return this.through[this.place][this.way];
  }

  get crossing() {
    return this.through[this.place][1 - this.way];
  }

  /** The places of the current entry. A square may be in none. */
  get word() {
    return this.entries[this.entry ?? -1] ?? [this.place];
  }

  /** It keeps its way, unless only the other has an entry there. @param {number} place */
  moveTo(place) {
    this.place = place;
    if (this.entry === undefined) this.turn();
  }

  turn() {
    if (this.crossing !== undefined) this.way = 1 - this.way;
  }

  /** Go to an entry's first empty square. @param {number} entry */
  open(entry) {
    const own = this.entries[entry];
    [this.place, this.way] = [
      own.find((place) => !this.letter(place)) ?? own[0],
      this.#wayOf(entry),
    ];
  }

  /** To the next clue or the one before. @param {number} step @returns {boolean} Whether it moved. */
  skip(step, wraps = true) {
    const [entry, { length }] = [(this.entry ?? 0) + step, this.entries];
    if (!wraps && !this.entries[entry]) return false;
    this.open((entry + length) % length);
    return true;
  }

  /** An arrow across the current way first turns. Blocks are jumped. @param {number[]} way */
  arrow([down, across]) {
    if (Math.abs(down) !== this.way && this.crossing !== undefined) return this.turn();
    const [y, x] = this.places[this.place];
    for (let far = 2; far < 200; far += 2) {
      const place = this.index.get(`${y + far * down},${x + far * across}`);
      if (place === undefined) continue;
      this.way = Math.abs(down);
      return this.moveTo(place);
    }
  }

  /** After a letter: the next square, and from an entry's end the next clue that has a gap.
   * Filled squares are typed over, so a whole word can be typed whatever crosses it. */
  advance() {
    const [{ word, entries }, from] = [this, this.entry ?? 0];
    const next = word[word.indexOf(this.place) + 1];
    if (next !== undefined) return this.moveTo(next);
    const later = entries.map((_, step) => (from + step) % entries.length);
    const entry = later.find((each) => entries[each].some((place) => !this.letter(place)));
    if (entry !== undefined) this.open(entry);
  }

  /** To the square before, which may end the clue before. */
  retreat() {
    const before = this.word[this.word.indexOf(this.place) - 1];
    if (before === undefined && !this.skip(-1, false)) return;
    this.place = before ?? this.word[this.word.length - 1];
  }

  /** @param {number} entry */
  #wayOf(entry) {
    const [first, second] = this.entries[entry];
    return Number(this.places[first][0] !== this.places[second][0]);
  }
}
