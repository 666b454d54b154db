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
 */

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
    this.listing = read(this);
    this.index = Stepper.parse(this.field("position").value) - 1n;
    /** The positions on the sheet, as indexes from `first` up to but not including `end`. */
    this.first = this.index;
    this.end = this.index;
    this.drawSheet(this.index);
    this.go(this.index);

    this.on(".settings", "input", () => {
      this.listing = read(this);
      this.drawSheet(0n);
      this.go(0n);
    });
    this.on("[name=position]", "input", () => {
      this.go(
        this.whole("position", Words.say("series_position"), 1n, this.listing.count) - 1n,
        false,
      );
    });
    this.on("[name=previous]", "click", () => this.step(-1n));
    this.on("[name=next]", "click", () => this.step(1n));
    this.on("[name=random]", "click", () => this.go(Stepper.random(this.listing.count)));
    this.on(".tiles", "click", (event) => {
      const tile = /** @type {Element} */ (event.target).closest("button");
      if (tile) this.go(BigInt(tile.value));
    });
    this.on(".tiles", "keydown", (event) => {
      const { key } = /** @type {KeyboardEvent} */ (event);
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      event.preventDefault();
      const back = getComputedStyle(root).direction === "rtl" ? "ArrowRight" : "ArrowLeft";
      this.step(key === back ? -1n : 1n);
      /** @type {HTMLElement} */ (root.querySelector("[aria-current=true]")).focus();
    });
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
    const field = this.field(name);
    const number = Stepper.parse(field.value);
    if (low <= number && number <= high) return number;
    field.setAttribute("aria-invalid", "true");
    throw new RangeError(Words.say("series_faulty", { field: label, range }));
  }

  /**
   * Listen for an event, and show what is wrong if acting on it finds a faulty field.
   * @param {string} selector
   * @param {string} type
   * @param {(event: Event) => void} act
   */
  on(selector, type, act) {
    this.root.querySelector(selector)?.addEventListener(type, (event) => {
      for (const field of this.root.querySelectorAll("[aria-invalid]")) {
        field.removeAttribute("aria-invalid");
      }
      try {
        act(event);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        this.status.textContent = error.message;
        this.status.classList.add("faulty");
      }
    });
  }

  /** @param {bigint} by */
  step(by) {
    this.go((this.index + by + this.listing.count) % this.listing.count);
  }

  /** @param {bigint} index */
  go(index, retype = true) {
    const { count, nth, draw, about } = this.listing;
    this.index = index < count ? index : 0n;
    if (retype) this.field("position").value = Stepper.typed(this.index + 1n);
    for (const name of ["previous", "position", "next", "random"]) {
      this.field(name).disabled = count === 0n;
    }
    this.status.textContent = this.position(this.index);
    this.status.classList.remove("faulty");
    this.root.querySelector(".current")?.toggleAttribute("hidden", count === 0n);
    this.fill({ ...about, ...(count ? draw(nth(this.index)) : {}) });

    if (this.index < this.first || this.index >= this.end) {
      this.drawSheet(this.index - (this.index % this.sheetSize()));
    }
    for (const tile of this.root.querySelectorAll("button.tile")) {
      const current = tile.getAttribute("value") === `${this.index}`;
      tile.setAttribute("aria-current", `${current}`);
      tile.setAttribute("tabindex", current ? "0" : "-1");
    }
  }

  /** @param {bigint} index */
  position(index) {
    if (this.listing.count === 0n) return this.about("series_none");
    const [at, total] = [index + 1n, this.listing.count].map(Stepper.grouped);
    return this.about("series_at", { at, total });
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

  sheetSize() {
    const room = Math.ceil(Stepper.LETTERS_ON_A_SHEET / (this.listing.length + 1));
    return BigInt(Math.min(Number(this.root.dataset.limit), room));
  }

  /** @param {bigint} first */
  drawSheet(first) {
    if (!this.root.querySelector(".tiles")) return;
    const { count, nth, tile } = this.listing;
    this.first = first;
    this.end = first + this.sheetSize();
    if (this.end > count) this.end = count;
    let tiles = "";
    for (let index = first; index < this.end; index++) {
      const picture = tile(nth(index));
      tiles += `<li><button type="button" class="tile" value="${index}">${picture}</button></li>`;
    }
    const [from, to, total] = [first + 1n, this.end, count].map(Stepper.grouped);
    let extent = this.about("series_part", { first: from, last: to, total });
    if (this.end - first === count) extent = this.about("series_all", { total });
    if (this.end - first <= 1n) extent = this.position(first);
    this.fill({ tiles, extent: Words.escaped(extent) });
  }

  /** @param {Record<string, string>} parts Markup made from numbers, never from typed text. */
  fill(parts) {
    for (const [name, markup] of Object.entries(parts)) {
      const part = this.root.querySelector(`[data-part=${name}]`);
      if (part) part.innerHTML = markup;
    }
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
    const bare = Words.unmarked(text).replace(/[\s,_]/g, "");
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
   * @param {number} number
   */
  static label(x, y, size, number) {
    const style = `text-anchor="middle" fill="currentColor" stroke="none"`;
    return `<text x="${x}" y="${y}" dy=".35em" font-size="${size}" ${style}>${number}</text>`;
  }
}
