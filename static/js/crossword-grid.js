"use strict";
// Where a solver is in a crossword, and the ways to move. A place is an index into `places`.

/**
 * @typedef {object} CrosswordData From generator/exhibits/crossword.py.
 * @property {Spot[]} places The squares that take a letter.
 * @property {[number, string][]} given
 * @property {number[][]} entries The places of each, in the order of the clues.
 * @property {number[][]} links The entries of each clue that has several, in the answer's order.
 * @property {number[]} leads For each entry, the one whose clue is shown for it.
 * @property {string} salt
 * @property {string} hash
 */

// biome-ignore lint/correctness/noUnusedVariables: the player uses it
class CrosswordGrid {
  /** The entry whose clue was last shown. */
  #lead = -1;

  /** @param {CrosswordData} play @param {(place: number) => string} letter */
  constructor({ places, entries, links, leads }, letter) {
    this.places = places;
    this.entries = entries;
    this.links = new Map(links.map((parts) => [parts[0], parts]));
    this.leads = leads;
    this.letter = letter;
    this.index = new Map(places.map((spot, place) => [`${spot}`, place]));
    /** @type {(number | undefined)[][]} For each place, its entry across and its entry down. */
    this.through = places.map(() => [undefined, undefined]);
    for (const [entry, own] of entries.entries())
      for (const place of own) this.through[place][this.wayOf(entry)] = entry;
    this.place = entries[0][0];
    /** 0 is across, and 1 is down. */
    this.way = this.wayOf(0);
  }

  get entry() {
    return this.through[this.place][this.way];
  }

  get crossing() {
    return this.through[this.place][1 - this.way];
  }

  /** The entry that has the current clue. A part of several answers stays with the one it was
   * entered from. */
  get lead() {
    const { entry = -1 } = this;
    return this.partsOf(this.#lead).includes(entry) ? this.#lead : (this.leads[entry] ?? -1);
  }

  /** The entries that one clue covers. @param {number} lead */
  partsOf(lead) {
    return this.links.get(lead) ?? (lead < 0 ? [] : [lead]);
  }

  /** The places of the current answer, through all of its parts. A square may be in none. */
  get word() {
    return this.#steps.map(([place]) => place);
  }

  /** How far into `word` it is. Parts may cross, so a place may be there twice. */
  get position() {
    return this.#steps.findIndex(([place, way]) => place === this.place && way === this.way);
  }

  /** Each place of the current answer, and the way that it runs there. */
  get #steps() {
    const steps = this.partsOf(this.lead).flatMap((part) =>
      this.entries[part].map((place) => [place, this.wayOf(part)]),
    );
    return steps.length ? steps : [[this.place, this.way]];
  }

  /** To a square of the current answer. -1 is its last. @param {number} position */
  seek(position) {
    this.#lead = this.lead;
    [this.place, this.way] = this.#steps.at(position) ?? [this.place, this.way];
  }

  /** It keeps its way, unless only the other has an entry there. @param {number} place */
  moveTo(place) {
    [this.place, this.#lead] = [place, -1];
    if (this.entry === undefined) this.turn();
  }

  turn() {
    if (this.crossing !== undefined) this.way = 1 - this.way;
  }

  /** Go to the first empty square of an entry, or of all that its clue covers.
   * @param {number} entry */
  open(entry) {
    this.#lead = this.leads[entry];
    [this.place, this.way] = [this.entries[entry][0], this.wayOf(entry)];
    const own = this.#lead === entry ? this.word : this.entries[entry];
    const gap = own.findIndex((place) => !this.letter(place));
    if (gap > 0) this.seek(this.position + gap);
  }

  /** To the next clue or the one before. A later part of an answer has none.
   * @param {number} step @returns {boolean} Whether it moved. */
  skip(step, wraps = true) {
    const clued = this.leads.filter((lead, entry) => lead === entry);
    const next = Math.max(clued.indexOf(this.lead), 0) + step;
    if (!wraps && clued[next] === undefined) return false;
    this.open(clued[(next + clued.length) % clued.length]);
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

  /** After a letter: the next square, and from an answer's end the next clue that has a gap.
   * Filled squares are typed over, so a whole word can be typed whatever crosses it. */
  advance() {
    const [{ word, position, leads }, from] = [this, Math.max(this.lead, 0)];
    if (position + 1 < word.length) return this.seek(position + 1);
    const later = leads.map((_, step) => (from + step) % leads.length);
    const entry = later.find((each) => leads[each] === each && !this.isFull(each));
    if (entry !== undefined) this.open(entry);
  }

  /** To the square before, which may end the clue before. */
  retreat() {
    const { position } = this;
    if (position > 0 || this.skip(-1, false)) this.seek(position - 1);
  }

  /** Whether all that an entry's clue covers is filled. @param {number} entry */
  isFull(entry) {
    return this.partsOf(entry).every((part) => this.entries[part].every(this.letter));
  }

  /** @param {number} entry */
  wayOf(entry) {
    const [first, second] = this.entries[entry];
    return Number(this.places[first][0] !== this.places[second][0]);
  }
}
