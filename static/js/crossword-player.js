"use strict";
// A crossword inside the shell that every grid has. See docs/crosswords.md.

// biome-ignore lint/correctness/noUnusedVariables: crossword.js uses it
class CrosswordPlayer {
  /** A remark that lasts until the next move. */
  #remark = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    /** @type {(selector: string) => HTMLElement} */
    const part = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
    /** @type {CrosswordData} */
    const play = JSON.parse(root.dataset.play ?? "");
    const svg = /** @type {SVGSVGElement} */ (root.querySelector(".pencil-sheet svg"));
    this.given = new Map(play.given);
    /** @type {string[]} Empty before the reveal. */
    this.answers = JSON.parse(part("[data-letters]")?.dataset.letters ?? "[]");
    this.clues = [...root.querySelectorAll(".crossword-clues li")];
    this.now = part(".crossword-now p");
    this.rebus = part("[data-rebus]");
    this.under = part(".pencil-under");
    this.written = part(".pencil-marks");
    this.shell = new GridShell(root, {
      name: "crossword",
      identity: () => `${play.places};${play.entries.join(";")};${this.clues[0].textContent}`,
      redraw: () => this.#redraw(),
      key: (event) => this.#key(event),
    });
    this.grid = new CrosswordGrid(play, (place) => this.#letter(place));
    this.view = new PencilView(root, svg);
    this.seal = new PencilSeal(play, this.shell);
    this.box = new CrosswordKeys({
      type: (letter) => this.#move(() => this.#type(letter)),
      rub: () => this.#move(() => this.#rub()),
      space: () => this.#move(() => this.grid.turn()),
    }).box;
    this.view.board.append(this.box);
    new PencilTimer(root, part("[data-timer]"), this.shell);
    this.#listen(root);
    for (const each of [part(".crossword-now"), part(".pencil-side")]) each.hidden = false;
    root.toggleAttribute("data-playing", true);
    this.shell.start();
  }

  /** @param {HTMLElement} root */
  #listen(root) {
    const { grid, view } = this;
    /** These leave the focus in the box, so that a phone's keyboard stays up.
     * @type {(target: Element, action: (event: MouseEvent) => void, takesFocus?: boolean) => void} */
    const on = (target, action, takesFocus = true) => {
      target.addEventListener("mousedown", (event) => event.preventDefault());
      target.addEventListener("click", (event) => {
        this.#move(() => action(/** @type {MouseEvent} */ (event)));
        if (takesFocus) this.#focus();
      });
    };
    on(view.board, (event) => {
      const place = grid.index.get(`${view.point(event).map((at) => 2 * Math.floor(at / 2) + 1)}`);
      if (place === grid.place && document.activeElement === this.box) grid.turn();
      else if (place !== undefined) grid.moveTo(place);
    });
    on(this.now, () => grid.turn());
    on(this.rebus, () => this.#setRebus(!this.#isRebus));
    for (const [entry, clue] of this.clues.entries()) on(clue, () => grid.open(entry));
    for (const button of root.querySelectorAll("[data-turn]"))
      on(button, () => grid.skip(Number(button.getAttribute("data-turn"))));
    for (const button of root.querySelectorAll("[data-check], [data-reveal]")) {
      const [check, reveal] = ["data-check", "data-reveal"].map((name) =>
        button.getAttribute(name),
      );
      on(button, () => (check ? this.#check(check) : this.#reveal(reveal ?? "")), false);
    }
  }

  #focus() {
    this.box.focus({ preventScroll: true });
    this.box.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Several letters go in one square only, so leaving it ends that. @param {() => void} action */
  #move(action) {
    const { place } = this.grid;
    this.#remark = "";
    action();
    if (this.grid.place !== place) this.#setRebus(false);
    this.#redraw();
    const isDone = this.shell.root.hasAttribute("data-solved");
    if (document.activeElement === this.box && !isDone) this.#focus();
    if (this.#remark) this.shell.showMessage();
  }

  get #isRebus() {
    return this.rebus.getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} isOn */
  #setRebus(isOn) {
    this.rebus.setAttribute("aria-pressed", `${isOn}`);
  }

  /** @param {number} place */
  #letter(place) {
    return this.given.get(place) ?? this.shell.marks[place] ?? "";
  }

  /** @param {string} text */
  #write(text) {
    if (!this.given.has(this.grid.place)) this.shell.change({ [this.grid.place]: text });
  }

  /** @param {string} letter */
  #type(letter) {
    const before = this.#isRebus ? this.#letter(this.grid.place) : "";
    this.#write(`${before}${letter}`.slice(0, 20));
    if (!this.#isRebus) this.grid.advance();
  }

  #rub() {
    const { grid } = this;
    if (this.#isRebus) return this.#write([...this.#letter(grid.place)].slice(0, -1).join(""));
    if (!this.shell.marks[grid.place]) grid.retreat();
    this.#write("");
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether it was used. */
  #key({ key, shiftKey, target }) {
    const [{ grid }, way] = [this, GridShell.ARROWS[key]];
    if (target !== this.box && !way) return false;
    let isUsed = true;
    this.#move(() => {
      if (way) grid.arrow(way);
      // Past either end, Tab leaves the grid as it would any other control.
      else if (key === "Tab") isUsed = grid.skip(shiftKey ? -1 : 1, false);
      else if (key === "Enter" && this.#isRebus) grid.advance();
      else if (key === "Enter") grid.skip(shiftKey ? -1 : 1);
      else if (key === "Home" || key === "End") grid.seek(key === "End" ? -1 : 0);
      else if (key === "Delete") this.#write("");
      else if (key === "Insert") this.#setRebus(!this.#isRebus);
      else if (key === "Escape") this.rebus.focus();
      else isUsed = false;
      if (key === "Enter" || key === "Escape") this.#setRebus(false);
    });
    if (way) this.#focus();
    return isUsed;
  }

  /** @param {string} scope "letter", "word" or "grid" */
  #places(scope) {
    const { place, word, places } = this.grid;
    const all = scope === "letter" ? [place] : scope === "word" ? word : places.keys();
    return [...new Set(all)].filter((each) => !this.given.has(each));
  }

  /** A letter stays struck through until it is changed. @param {string} scope */
  #check(scope) {
    const filled = this.#places(scope).filter((place) => this.#letter(place));
    const wrong = filled.filter((place) => this.#letter(place) !== this.answers[place]);
    this.shell.change(Object.fromEntries(wrong.map((p) => [`${p} wrong`, this.#letter(p)])));
    const key = wrong.length
      ? "crossword_wrong"
      : filled.length
        ? "crossword_right"
        : "crossword_empty";
    this.#remark = Words.say(key, { count: wrong.length });
  }

  /** @param {string} scope */
  #reveal(scope) {
    const places = this.#places(scope).filter(
      (place) => this.#letter(place) !== this.answers[place],
    );
    const marks = places.flatMap((p) =>
      [`${p}`, `${p} shown`].map((key) => [key, this.answers[p]]),
    );
    this.shell.change(Object.fromEntries(marks));
  }

  #redraw() {
    const { grid, shell } = this;
    const letters = grid.places.map((_, place) => this.#letter(place));
    const isFull = !letters.includes("");
    const holds = isFull ? this.seal.holds(letters.join(",")) : undefined;
    this.#paint(letters);
    this.#point(letters);
    const message =
      (holds ? "" : this.#remark) || (isFull && this.seal.verdict(holds)) || undefined;
    shell.report({ solved: !!holds, clashes: false, message });
  }

  /** @param {string[]} letters */
  #paint(letters) {
    const [{ grid }, { marks }] = [this, this.shell];
    const lit = {
      crossing: grid.entries[grid.crossing ?? -1] ?? [],
      entry: [...new Set(grid.word)],
      cursor: [grid.place],
    };
    const washes = Object.entries(lit).map(([name, places]) => {
      const squares = places.map(
        (p) => `M${20 * grid.places[p][1] - 20} ${20 * grid.places[p][0] - 20}h40v40h-40z`,
      );
      return `<path class="crossword-${name}" d="${squares.join("")}"/>`;
    });
    this.under.innerHTML = washes.join("");
    const texts = letters.map((letter, place) => {
      if (!letter || this.given.has(place)) return "";
      const [[y, x], size] = [
        grid.places[place].map((at) => 20 * at),
        Math.min(25, 54 / letter.length),
      ];
      const shown = marks[`${place} shown`] === letter ? ' class="crossword-shown"' : "";
      const slash = `<path class="crossword-wrong" d="M${x - 14} ${y + 17}l28-28"/>`;
      const text = letter.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
      const drawn = `<text x="${x}" y="${y + 4 + size / 3}" font-size="${size}"${shown}>${text}</text>`;
      return drawn + (marks[`${place} wrong`] === letter ? slash : "");
    });
    this.written.innerHTML = texts.join("");
  }

  /** Show the current clue above the grid, in its list, and to a screen reader. @param {string[]} letters */
  #point(letters) {
    const { grid, box } = this;
    const [{ lead }, crossing] = [grid, grid.leads[grid.crossing ?? -1]];
    for (const [entry, clue] of this.clues.entries()) {
      const isNew =
        entry === lead
          ? !clue.ariaCurrent
          : entry === crossing && !clue.hasAttribute("data-crossing");
      if (entry === lead) clue.setAttribute("aria-current", "true");
      else clue.removeAttribute("aria-current");
      clue.toggleAttribute("data-crossing", entry === crossing);
      clue.toggleAttribute("data-full", grid.isFull(entry));
      // Only its list scrolls to it, and never the page.
      if (isNew && clue instanceof HTMLElement)
        clue.parentElement?.scrollTo(0, clue.offsetTop - 60);
    }
    const text = this.clues[lead]?.lastElementChild?.textContent;
    const names = grid.partsOf(lead).map((part) =>
      Words.say(grid.wayOf(part) ? "crossword_at_down" : "crossword_at_across", {
        number: this.clues[part].getAttribute("value") ?? "",
      }),
    );
    this.now.replaceChildren(
      Object.assign(document.createElement("b"), { textContent: names.join(", ") }),
      ` ${text ?? ""}`,
    );
    const pattern = grid.word.map((place) => letters[place] || Words.say("grid_blank")).join(", ");
    const square = Words.say("crossword_square", {
      number: grid.position + 1,
      of: grid.word.length,
    });
    box.setAttribute("aria-label", `${this.now.textContent}. ${square}: ${pattern}`);
    const { left, top } = this.view.cover(grid.places[grid.place], 1);
    const { width, height } = this.view.box;
    Object.assign(box.style, { left, top, width: `${4000 / width}%`, height: `${4000 / height}%` });
  }
}
