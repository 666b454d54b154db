"use strict";
// The one player of pencil puzzles. It joins a tool, the rules and the hints to the shell that every
// grid has. See docs/playing.md.

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
class PencilPlayer {
  /** @type {{id: number, stroke: Stroke} | undefined} A pointer that is down. */
  #held;
  /** @type {{clashes: PencilClash[], done: Spot[]}} */
  #found = { clashes: [], done: [] };
  /** A remark that lasts until the reader's next move. */
  #remark = "";

  /**
   * @param {HTMLElement} root
   * @param {{name?: string, identity?: string, play?: PencilData} & PencilHelp} [options]
   */
  constructor(root, options = {}) {
    /** @type {PencilData} */
    const play = options.play ?? JSON.parse(root.dataset.play ?? "");
    const identity = options.identity ?? play.identity ?? PencilPlayer.#identify(play);
    const stored = root.querySelector("[data-hints]")?.getAttribute("data-hints");
    const svg = /** @type {SVGSVGElement} */ (root.querySelector("svg"));
    root.classList.add("pencil");

    /** @type {GridShell<PencilHint>} */
    const shell = new GridShell(root, {
      name: options.name ?? root.dataset.genre ?? "",
      identity: () => identity,
      redraw: () => this.#redraw(),
      key: (event) => this.#key(event),
      hint: stored || options.hint ? () => this.#hint() : undefined,
    });
    this.shell = shell;
    /** @type {Desk} */
    const desk = {
      get marks() {
        return shell.marks;
      },
      change: (changes) => shell.change(changes),
      tell: (text) => this.#redraw(text),
    };
    /** @type {PencilTool[]} Only a board has more than one. */
    this.tools = [{}, ...(play.more ?? [])].map((own) => {
      const each = { ...play, ...own };
      const lines = { bridge: PencilBridges, wall: PencilRooms }[each.look] ?? PencilLines;
      const Tool = { digits: PencilDigits, shading: PencilShading, lines }[each.kind];
      return new Tool(root, each, desk);
    });
    this.tool = this.tools[0];
    this.seal = new PencilSeal(play, shell);
    this.rules = new PencilRules(play);
    /** The clues, such as a 0, that an empty grid satisfies. They never fade. */
    this.idle = new Set(this.rules.done([]).map(String));
    this.view = new PencilView(root, svg);
    this.paint = new PencilPaint(this.tools, svg);
    this.overlays = this.tools.map(
      (tool) => new PencilSpots(tool, this.view, () => this.#redraw()),
    );
    this.spots = this.overlays[0];
    this.switches = [...root.querySelectorAll("[data-tool]")];
    for (const [index, button] of this.switches.entries())
      button.addEventListener("click", () => {
        this.#use(index);
        this.#redraw();
      });
    this.#use(0);
    this.hints = new PencilHints(this.tool, JSON.parse(stored ?? '{"says":[],"steps":[]}'), {
      wrong: (place) => Words.say("pencil_wrong", { place: this.spots.name(play.places[place]) }),
      ...options,
    });
    this.why = shell.button("why", () => this.#turnPage(), shell.verdict);
    this.aside = Object.assign(document.createElement("p"), { className: "unseen" });
    this.aside.setAttribute("aria-live", "polite");
    this.why.after(this.aside);
    const timer = root.querySelector("[data-timer]");
    if (timer) new PencilTimer(root, timer, shell);
    this.#listen();
    for (const part of root.querySelectorAll(".pencil-side")) part.removeAttribute("hidden");
    shell.start();
  }

  /** The clues and where they are, in no language, so that new wording drops nobody's marks.
   * @param {PencilData} play */
  static #identify({ height, width, given, spoken, says }) {
    const clues = spoken.map(([y, x, said]) => [y, x, said.map((say) => says[say].match(/\d+/g))]);
    return `${[height, width, given, clues]}`;
  }

  /** Take up one of the tools. @param {number} index */
  #use(index) {
    this.tool.selected = [];
    this.tool = this.paint.tool = this.tools[index];
    this.spots = this.overlays[index];
    Object.assign(this.view.root.dataset, { kind: this.tool.play.kind, look: this.tool.play.look });
    for (const [i, spots] of this.overlays.entries()) spots.element.hidden = i !== index;
    for (const [i, each] of this.switches.entries())
      each.setAttribute("aria-pressed", `${i === index}`);
  }

  #listen() {
    const [{ view }, { board, root }] = [this, this.view];
    // The shell leaves Ctrl to the browser, but with a digit it is SudokuPad's centre mark.
    root.addEventListener("keydown", (event) => {
      const isHeld = (event.ctrlKey || event.metaKey) && /^(?:Digit|Numpad)[1-9]$/.test(event.code);
      if (isHeld && this.tool.play.centred && this.#key(event)) event.preventDefault();
    });
    const drop = () => {
      this.#held = undefined;
      this.#redraw();
    };
    board.addEventListener("pointerdown", (event) => {
      view.isPointed = true;
      root.toggleAttribute("data-pointed", true);
      if (!event.isPrimary) return drop(); // two fingers move the grid, and mark nothing
      const isOnGrid = event.target instanceof HTMLButtonElement && !view.isOnPinned(event);
      if (view.isPanning || event.button === 1 || !isOnGrid) return;
      const stroke = this.tool.stroke(view.point(event), event);
      this.#held = stroke && { id: event.pointerId, stroke };
      this.#draw();
    });
    addEventListener("pointermove", (event) => {
      if (event.pointerId !== this.#held?.id) return;
      const merged = event.getCoalescedEvents?.() ?? [];
      for (const each of [...merged, event]) this.#held.stroke.move(view.point(each));
      this.#draw();
    });
    addEventListener("pointerup", ({ pointerId }) => {
      if (pointerId !== this.#held?.id) return;
      const { stroke } = this.#held;
      this.#held = undefined;
      stroke.end?.();
      this.spots.focus(true);
      if (Object.keys(stroke.changes).length) this.shell.change(stroke.changes);
      else this.#redraw();
    });
    addEventListener("pointercancel", () => this.#held && drop());
    // The tool says where the focus goes, and what the right-hand button does.
    for (const type of ["mousedown", "contextmenu"])
      board.addEventListener(type, (event) => event.preventDefault());
    // Chromium would take a quick drag for a fling, and the next tap for a wish to stop it.
    const keep = (/** @type {TouchEvent} */ event) => {
      if (!this.#held || !event.cancelable || !(event.target instanceof Element)) return;
      if (getComputedStyle(event.target).touchAction === "none") event.preventDefault();
    };
    board.addEventListener("touchmove", keep, { passive: false });
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether it was used. */
  #key(event) {
    const [{ tool, view }, way] = [this, GridShell.ARROWS[event.key]];
    if (!(event.target instanceof HTMLButtonElement)) return false;
    view.root.removeAttribute("data-pointed");
    this.#remark = "";
    if (way) {
      if (tool.cursor) tool.step(tool.cursor, way, event.shiftKey);
      else tool.selected = [tool.nearest([0, 0])];
      this.spots.focus();
    } else if (["+", "=", "-"].includes(event.key) && !event.code.startsWith("Digit")) {
      view.scale(event.key === "-" ? 1 / 1.5 : 1.5);
      if (tool.cursor) view.centre(tool.cursor);
    } else if (event.key.toLowerCase() === "n" && !this.why.hidden) this.#turnPage();
    else if (!tool.key(event)) return false;
    this.#redraw(this.#remark);
    return true;
  }

  #hint() {
    const hint = this.hints.next();
    if (hint?.left?.[0]) this.view.centre(this.tool.play.places[hint.left[0][0]]);
    return hint;
  }

  /** Show the next link of a supposition's chain. */
  #turnPage() {
    const { shell } = this;
    const [page, ...rest] = shell.hint?.pages ?? [];
    if (!shell.hint || !page) return;
    shell.hint = { ...page, changes: shell.hint.changes, pages: [...rest, page] };
    this.#redraw();
    shell.showMessage();
  }

  #redraw(remark = "") {
    const { tool, rules, shell } = this;
    const values = tool.play.places.map((_, place) => tool.value(place));
    const { solved, verdict } = this.#judge(values);
    const clashes = solved ? [] : tool.blame(rules.broken(values));
    const done = solved ? [] : rules.done(values).filter((at) => !this.idle.has(`${at}`));
    [this.#found, this.#remark] = [{ clashes, done }, remark];
    this.#draw();
    const clashing = clashes.flatMap(({ places }) => places.map((p) => `${tool.play.places[p]}`));
    this.spots.describe(new Set(clashing));
    if (!shell.hint?.pages && document.activeElement === this.why) this.spots.focus(true);
    this.why.hidden = !shell.hint?.pages;
    const message = remark || tool.play.says[clashes[0]?.say] || verdict;
    shell.report({ solved, clashes: clashes.length > 0, message });
    const told = shell.hint ? this.spots.tell(shell.hint) : "";
    if (told !== this.aside.textContent) this.aside.textContent = told;
  }

  /** By the rules, or else by the hash of the setter's solution.
   * @param {PencilValues} values @returns {{solved: boolean, verdict?: string}} */
  #judge(values) {
    const { hash, sealed = [0], rules, kind } = this.tool.play;
    if (hash === undefined) return { solved: this.rules.isSolved(values) };
    const marks = sealed.map((i) =>
      this.tools[i].play.places.map((_, p) => this.tools[i].value(p) ?? 0),
    );
    const holds = this.seal.holds(marks.join(";"));
    // With no rules, only a full grid of digits looks finished.
    const isFull =
      `${sealed}` === `${this.tools.indexOf(this.tool)}` &&
      kind === "digits" &&
      !values.includes(null);
    const looksDone = holds || (rules.length ? this.rules.isSolved(values) : isFull);
    return { solved: !!holds, verdict: (looksDone && this.seal.verdict(holds)) || undefined };
  }

  /** This runs at every move of a drag, so it leaves the rules until the drag ends. */
  #draw() {
    const [{ marks, hint }, stroke] = [this.shell, this.#held?.stroke];
    const now = { ...marks, ...stroke?.changes };
    this.paint.draw({ ...this.#found, marks: now, hint, stroke: stroke?.svg });
    this.spots.select();
  }
}
