"use strict";
// Steps through a listing that may be far too long to walk, for the figures built on
// templates/exhibits/series/parts.html. Each puzzle's own script says how to count, find and draw.

/**
 * @typedef {object} Listing
 * @property {bigint} count
 * @property {number} length The length of the longest item.
 * @property {(index: bigint) => string} nth The item with `index` items before it.
 * @property {(item: string) => Record<string, string>} draw Markup for each data-part.
 * @property {(item: string) => string} tile Markup for the item's small picture.
 * @property {Record<string, string>} [about] Markup for the parts that no item changes.
 * @property {(items: string[]) => string} [sheet] Markup for the whole sheet, in place of tiles.
 * @property {(items: string[]) => Contents | undefined} [contents] What the downloads hold.
 */

/**
 * @typedef {object} Contents As the exhibit's Python module gives them.
 * @property {Record<string, unknown>} fields
 * @property {string[]} lines One for each item.
 * @property {(first: bigint) => unknown[][]} rows Given the first item's position.
 */

/** @typedef {{listing: Listing, index: bigint, first: bigint, end: bigint}} Place */

class Stepper {
  static LETTERS_ON_A_SHEET = 20000;

  /**
   * @param {HTMLElement} root
   * @param {string} noun What an item is called.
   * @param {(stepper: Stepper) => Listing} read Reads the settings, or throws a RangeError.
   */
  constructor(root, noun, read) {
    this.root = root;
    this.noun = noun;
    this.status = /** @type {HTMLElement} */ (root.querySelector(".status"));
    for (const field of root.querySelectorAll(".settings input")) NumberBox.adopt(field);
    const position = this.field("position");
    if (Stepper.parse(position.value) > read(this).count) position.value = "1";
    /** The settings and positions of the sheet that is on the page. */
    this.drawn = "";
    /** The index at which the build's sheet starts. */
    this.start = Stepper.parse(root.dataset.start ?? position.value) - 1n;
    /** @type {FigureState<Place>} */
    this.state = new FigureState(root, {
      name: [...root.classList].find((name) => name !== "series") ?? "series",
      fields: [...root.querySelectorAll(".settings [name]"), position],
      results: ".current, .sheet, .caption",
      read: () => this.place(read(this)),
      draw: (place) => this.draw(place),
      files: (place) => this.files(place),
    });

    /** @type {(selector: string, type: string, act: (event: Event) => void) => void} */
    const on = (selector, type, act) =>
      root.querySelector(selector)?.addEventListener(type, act, { capture: true });
    on(".settings", "input", () => {
      position.value = "1";
    });
    on("[name=previous]", "click", () => this.go(({ index }) => index - 1n));
    on("[name=next]", "click", () => this.go(({ index }) => index + 1n));
    on("[name=random]", "click", () => this.go(({ listing }) => Stepper.random(listing.count)));
    on("[data-part=tiles]", "click", (event) => {
      const tile = /** @type {Element} */ (event.target).closest("button");
      if (tile) this.go(() => BigInt(tile.value));
    });
    on("[data-part=tiles]", "keydown", (event) => {
      const { key } = /** @type {KeyboardEvent} */ (event);
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      event.preventDefault();
      const back = getComputedStyle(root).direction === "rtl" ? "ArrowRight" : "ArrowLeft";
      this.go(({ index }) => index + (key === back ? -1n : 1n));
      /** @type {HTMLElement} */ (root.querySelector("[aria-current=true]")).focus();
    });
    this.state.start();
    for (const controls of root.querySelectorAll(".controls")) controls.removeAttribute("hidden");
  }

  /** @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.root.querySelector(`[name=${name}]`));
  }

  /**
   * The whole number typed in a field.
   * @param {string} name
   * @param {string} label
   * @param {bigint} low
   * @param {bigint} high
   * @param {string} [range] The allowed range in words.
   */
  whole(name, label, low, high, range = Stepper.range(low, high)) {
    const { value } = this.field(name);
    const number = Stepper.parse(value);
    if (low <= number && number <= high) return number;
    const message = Words.say("series_faulty", { field: label, range });
    return FigureState.refuse(name, NumberBox.why(message, value));
  }

  /** @param {(place: Place) => bigint} to Gives an index, which wraps round. */
  go(to) {
    const place = this.state.model;
    if (!place) return;
    const { count } = place.listing;
    this.state.set({ position: Stepper.typed(((to(place) + count) % count) + 1n) });
  }

  /**
   * The item at the typed position, and its sheet, from `first` up to but not including `end`.
   * @param {Listing} listing
   * @returns {Place}
   */
  place(listing) {
    const { count, length } = listing;
    if (!count) {
      this.field("position").value = "1";
      return { listing, index: 0n, first: 0n, end: 0n };
    }
    this.field("position").disabled = false;
    const index = this.whole("position", Words.say("series_position"), 1n, count) - 1n;
    if (!this.root.querySelector(".sheet"))
      return { listing, index, first: index, end: index + 1n };
    const room = Math.ceil(Stepper.LETTERS_ON_A_SHEET / (length + 1));
    const size = BigInt(Math.min(Number(this.root.dataset.limit), room));
    const { settings, built, isBuilt } = this.state;
    const isSame = Object.keys(built).every((k) => k === "position" || settings[k] === built[k]);
    const start = isSame && this.start < count ? this.start : 0n;
    const first = isBuilt ? start : index - ((((index - start) % size) + size) % size);
    const end = first + size < count ? first + size : count;
    return { listing, index, first: first < 0n ? 0n : first, end };
  }

  /** @param {Place} place */
  draw(place) {
    const { listing, index, first, end } = place;
    const { count, nth, draw, about } = listing;
    for (const name of ["previous", "position", "next", "random"]) {
      this.field(name).disabled = count === 0n;
    }
    this.status.textContent = this.position(index, count);
    this.root.querySelector(".current")?.toggleAttribute("hidden", count === 0n);
    this.fill({ ...about, ...(count ? draw(nth(index)) : {}) });

    // Drawing the same sheet again would be slow, and would drop the keyboard's focus.
    const sheet = JSON.stringify({ ...this.state.settings, position: `${first} ${end}` });
    if (sheet !== this.drawn && this.root.querySelector(".sheet")) this.drawSheet(place);
    this.drawn = sheet;
    for (const [i, item] of this.root.querySelectorAll(".sheet li").entries()) {
      const [tile, current] = [item.querySelector("button"), first + BigInt(i) === index];
      (tile ?? item).setAttribute("aria-current", `${current}`);
      tile?.setAttribute("tabindex", current ? "0" : "-1");
    }
  }

  /** @param {Place} place */
  drawSheet(place) {
    const { tile, sheet } = place.listing;
    const items = Stepper.items(place);
    /** @type {(item: string, i: number) => string} */
    const button = (item, i) =>
      `<li><button type="button" class="tile" value="${place.first + BigInt(i)}">${tile(item)}</button></li>`;
    this.fill(sheet ? { sheet: sheet(items) } : { tiles: items.map(button).join("") });
    this.fill({ extent: Words.escaped(this.extent(place)) });
  }

  /** @type {(index: bigint, count: bigint) => string} */
  position(index, count) {
    if (count === 0n) return this.about("series_none");
    const [at, total] = [index + 1n, count].map(Stepper.grouped);
    return this.about("series_at", { at, total });
  }

  /** @param {Place} place */
  extent({ listing: { count }, first, end }) {
    if (end - first <= 1n) return this.position(first, count);
    const [from, last, total] = [first + 1n, end, count].map(Stepper.grouped);
    return this.about(end - first === count ? "series_all" : "series_part", {
      first: from,
      last,
      total,
    });
  }

  /**
   * A sentence about the items. A noun that the catalogue lacks is taken as English.
   * @param {string} key
   * @param {Values} [values]
   */
  about(key, values) {
    const known = Words.has(`noun_${this.noun}`);
    const noun = known ? Words.say(`noun_${this.noun}`) : this.noun;
    const nouns = known ? Words.say(`nouns_${this.noun}`) : `${noun}s`;
    return Stepper.capital(Words.say(key, { noun, nouns, ...values }));
  }

  /**
   * The downloads, named as in lattice-rows4-columns6-cross-position21.
   * @param {Place} place
   * @returns {Files}
   */
  files(place) {
    const { listing, index, first, end } = place;
    const named = this.state.fields.map(({ name, type, value }) => {
      if (type === "checkbox") return this.field(name).checked && name;
      if (name === "position" && !index) return "";
      return name + Stepper.typed(Stepper.parse(value)).slice(0, 40);
    });
    const name = [this.state.figure.name, ...named].filter(Boolean).join("-");
    const svg = () => this.picture(this.extent(place));
    const contents = listing.contents?.(Stepper.items(place));
    if (!contents) return { name, svg };
    const { fields, lines, rows } = contents;
    const { count } = listing;
    // Like the build's text and data, these are in English on any site.
    const nouns = `${this.noun}s`;
    const part = `${Stepper.capital(nouns)} ${first + 1n} to ${end} of ${count}.`;
    const total = count ? (end - first < count ? [part] : []) : [`No ${nouns}.`];
    /** @type {(key: string, value: unknown) => unknown} */
    const exact = (_, value) =>
      typeof value !== "bigint" ? value : value > 2n ** 53n ? `${value}` : Number(value);
    return {
      name,
      svg,
      txt: () => `${[...lines, ...total].join("\n").trimEnd()}\n`,
      csv: () => FigureState.csv(rows(first + 1n)),
      json: () => `${JSON.stringify({ count, start: first + 1n, end, ...fields }, exact)}\n`,
    };
  }

  /**
   * A standalone picture of the sheet's drawings, or else of the large ones.
   * @param {string} title
   */
  picture(title) {
    const tiles = [...this.root.querySelectorAll(".sheet svg")];
    const drawings = tiles.length
      ? tiles
      : [...this.root.querySelectorAll(".current:not([hidden]) svg")];
    const across = Math.min(drawings.length, 6) || 1;
    const [width, height] = [160 * across, 150 * (Math.ceil(drawings.length / across) || 1)];
    const placed = drawings.map((drawing, i) => {
      const [x, y] = [160 * (i % across), 150 * Math.floor(i / across)];
      const text = drawing.nextElementSibling?.textContent ?? "";
      const box = `<svg x="${x + 10}" y="${y + 10}" width="140" height="110"`;
      const label =
        text && text.length <= 20 ? Stepper.label(x + 80, y + 134, 12, Words.escaped(text)) : "";
      return drawing.outerHTML.replace("<svg", box) + label;
    });
    const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
    const head = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="monospace">`;
    return [head, `<title>${Words.escaped(title)}</title>`, ...placed, "</svg>\n"].join("\n");
  }

  /** @param {Record<string, string>} parts Markup made from numbers, never from typed text. */
  fill(parts) {
    for (const [name, markup] of Object.entries(parts)) {
      const part = this.root.querySelector(`[data-part=${name}]`);
      if (part) part.innerHTML = markup;
    }
  }

  /** @param {Place} place */
  static items({ listing, first, end }) {
    return Array.from({ length: Number(end - first) }, (_, i) => listing.nth(first + BigInt(i)));
  }

  /**
   * Rows of a position and an item's cells, under a heading.
   * @type {(heading: string[], items: unknown[][]) => Contents["rows"]}
   */
  static numbered(heading, items) {
    return (first) => [
      ["position", ...heading],
      ...items.map((cells, i) => [first + BigInt(i), ...cells]),
    ];
  }

  /** @param {bigint} below */
  static random(below) {
    const words = crypto.getRandomValues(new BigUint64Array(`${below}`.length + 1));
    return words.reduce((sum, word) => ((sum << 64n) + word) % below, 0n);
  }

  /**
   * The whole number that text such as 1,000 or 10^30 spells, or else -1.
   * @param {string} text
   */
  static parse(text) {
    const bare = text.split("^").map(NumberBox.bare).join("^");
    const match = /^(\d{1,4})\^(\d{1,4})$/.exec(bare) ?? /^(\d+)$/.exec(bare);
    return match ? BigInt(match[1]) ** BigInt(match[2] ?? 1) : -1n;
  }

  /** @param {bigint} number */
  static typed(number) {
    return `${number}`.replace(/^1(0{10,})$/, (_, zeros) => `10^${zeros.length}`);
  }

  /** @param {bigint} number */
  static grouped(number) {
    const typed = Stepper.typed(number);
    return typed.includes("^") ? typed : Words.number(number);
  }

  /**
   * @param {bigint} low
   * @param {bigint} high
   */
  static range(low, high) {
    return Words.say("from_to", { low: Stepper.grouped(low), high: Stepper.grouped(high) });
  }

  /** @param {string} word */
  static capital(word) {
    return word.charAt(0).toUpperCase() + word.slice(1);
  }

  /**
   * @param {number[]} box
   * @param {number} stroke
   * @param {string} body
   */
  static canvas(box, stroke, body) {
    const pen = `stroke-width="${stroke}" stroke-linecap="round" stroke-linejoin="round"`;
    const frame = `aria-hidden="true" viewBox="${box.join(" ")}"`;
    return `<svg ${frame} fill="none" stroke="currentColor" ${pen}>${body}</svg>`;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} size
   * @param {number | string} number
   */
  static label(x, y, size, number) {
    const style = `text-anchor="middle" fill="currentColor" stroke="none"`;
    return `<text x="${x}" y="${y}" dy=".35em" font-size="${size}" ${style}>${number}</text>`;
  }
}
