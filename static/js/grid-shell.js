"use strict";
// What surrounds any grid: its marks with their undo and redo, kept progress, the buttons, the hint
// on show, and the message. It knows nothing of cells or rules.

/** @typedef {Record<string, string>} Marks By a cell's key. A puzzle may add keys of its own. */

/** @template {{text: string, changes: Marks}} Advice */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class GridShell {
  /** @type {Record<string, [number, number]>} */
  static ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  static #REMEMBERED = 200;

  /** @type {Marks} */
  marks = {};
  /** @type {Advice | undefined} The one on show. */
  hint;
  /** @type {Marks[]} For each change, the marks that would take it back. */
  #done = [];
  /** @type {Marks[]} */
  #undone = [];

  /**
   * @param {HTMLElement} root
   * @param {object} grid
   * @param {string} grid.name A class of the root.
   * @param {() => string} grid.identity Marks that were saved under another are dropped.
   * @param {() => void} grid.redraw It must call `report`.
   * @param {(event: KeyboardEvent) => boolean} grid.key Whether the grid used the key.
   * @param {() => Advice | undefined} [grid.hint]
   */
  constructor(root, grid) {
    this.root = root;
    this.grid = grid;
    this.bar =
      root.querySelector("[data-undo]")?.parentElement ??
      root.appendChild(Object.assign(document.createElement("div"), { className: "controls" }));
    this.undo = this.button("undo", () => this.#travel(this.#done, this.#undone));
    this.redo = this.button("redo", () => this.#travel(this.#undone, this.#done), this.undo);
    const blank = () => Object.fromEntries(Object.keys(this.marks).map((key) => [key, ""]));
    this.clear = this.button("clear", () => this.change(blank()), this.redo);
    const last = this.bar.contains(this.clear) ? this.clear : this.redo;
    this.ask = grid.hint && this.button("hint", () => this.#askHint(), last);
    this.ask?.setAttribute("aria-keyshortcuts", "H");
    this.verdict = Object.assign(document.createElement("p"), { className: "grid-verdict" });
    this.verdict.setAttribute("aria-live", "polite");
    this.bar.after(this.verdict);
    this.state = new FigureState(root, {
      name: grid.name,
      keepsFiles: true,
      read: () => null,
      draw: (_, progress) => this.#load(Object(progress)),
    });
  }

  start() {
    this.root.addEventListener("keydown", (event) => {
      if (!event.altKey && this.#key(event)) event.preventDefault();
    });
    // Safari gives a pressed button no focus, so the next key would go to the page.
    const focus = (/** @type {Event} */ { target, isTrusted }) => {
      if (isTrusted && target instanceof Element && !this.root.contains(document.activeElement))
        target.closest("button")?.focus({ preventScroll: true });
    };
    this.root.addEventListener("click", focus, { capture: true });
    this.bar.removeAttribute("hidden");
    this.state.start();
  }

  /** @param {Marks} changes One step for Undo. An empty mark is no mark. */
  change(changes) {
    const back = this.#apply(changes);
    if (Object.keys(back).length) {
      this.#done = [...this.#done, back].slice(-GridShell.#REMEMBERED);
      this.#undone = [];
    }
    this.#save();
    if (this.root.hasAttribute("data-solved")) this.showMessage();
  }

  /** @param {{solved: boolean, clashes: boolean, message?: string}} found */
  report({ solved, clashes, message }) {
    const { hint, verdict } = this;
    this.root.toggleAttribute("data-solved", solved);
    const isStarted = Object.keys(this.marks).length > 0;
    ReaderProgress.note(this.root, solved ? "solved" : isStarted ? "started" : "");
    this.root.toggleAttribute("data-hinting", !!hint);
    const usual = solved ? Words.say("grid_solved") : clashes ? Words.say("grid_clash") : "";
    const text = hint?.text ?? message ?? usual;
    if (text !== verdict.textContent) verdict.textContent = text;
    verdict.dataset.kind = hint ? "hint" : solved ? "solved" : "fault";
    if (this.ask) this.ask.textContent = Words.say(hint ? "grid_apply" : "grid_hint");
    this.#enable([
      [this.undo, this.#done.length > 0],
      [this.redo, this.#undone.length > 0],
      [this.clear, isStarted],
      [this.ask, !solved],
    ]);
  }

  showMessage() {
    this.verdict.scrollIntoView({ block: "nearest" });
  }

  /** The template's button of this name, or else a new one.
   * @param {string} name @param {() => void} action @param {Element} [after] */
  button(name, action, after) {
    /** @type {HTMLButtonElement | null} */
    let button =
      this.bar.querySelector(`[data-${name}]`) ??
      this.root.querySelector(`.grid-more [data-${name}]`);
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

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key was used. */
  #key(event) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key !== "y" && key !== "z") return false;
      (event.shiftKey || key === "y" ? this.redo : this.undo).click();
    } else if (key === "escape" && this.hint) {
      this.hint = undefined;
      this.grid.redraw();
    } else if (!this.grid.key(event)) {
      if (key !== "h" || !this.ask || !(event.target instanceof HTMLButtonElement)) return false;
      this.ask.click();
    }
    return true;
  }

  /** The first press shows a hint, and the second carries it out. */
  #askHint() {
    if (this.hint) return this.change(this.hint.changes);
    this.hint = this.grid.hint?.();
    this.grid.redraw();
    this.showMessage();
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
    const [identity, { marks }] = [this.grid.identity(), this];
    this.state.keep({ identity, marks, done: this.#done, undone: this.#undone });
  }

  /** @param {Record<string, unknown>} saved */
  #load(saved) {
    /** @type {(value: unknown) => Marks} */
    const asMarks = (value) =>
      Object.fromEntries(Object.entries(Object(value)).filter(([, v]) => typeof v === "string"));
    const { marks, done, undone } = saved.identity === this.grid.identity() ? saved : Object();
    this.marks = asMarks(marks);
    [this.#done, this.#undone] = [done, undone].map((s) =>
      Array.isArray(s) ? s.map(asMarks) : [],
    );
    this.hint = undefined;
    this.grid.redraw();
  }

  /** A button that is switched off hands the keyboard's focus to one that is not.
   * @param {[HTMLButtonElement | undefined, boolean][]} states */
  #enable(states) {
    const loses = states.some(([button, on]) => !on && button === document.activeElement);
    for (const [button, on] of states) if (button) button.disabled = !on;
    if (loses) states.find(([button, on]) => button && on)?.[0]?.focus({ preventScroll: true });
  }
}
