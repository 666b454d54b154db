// The pad that follows a reader's rolls through a dice table.
// To keep the page light, the scripts for any other table load only when one is asked for. A page
// has only the words that its scripts name, so theirs are named here: `dice_${key}`, `paste_${key}`,
// `roll_${key}`, "percent", "odds_unreadable", "odds_unfinished", "odds_unclear", "odds_no_sides",
// "odds_too_few", "odds_endless", "odds_too_large".
"use strict";

/** @typedef {{text?: string, die: string, ranges: string[], notes?: Phrase[], offer?: Reweighing}} Pasted */
/** @typedef {{sides: number, max: number, rolls: number, names: (string | number)[], weights: number[], like: string, pasted?: Pasted}} Choice */

const Dice = {
  KINDS: ["max", "outcomes", "like"],
  /** @type {(choice: Choice) => string} */
  kindOf: ({ names, like }) => (like ? "like" : names.length ? "outcomes" : "max"),

  /** @type {(root: HTMLElement, kind: string) => void} Show only that kind's field. */
  showKind(root, kind) {
    for (const [i, radio] of root.querySelectorAll(".dice-kinds input").entries()) {
      const [name, isChosen] = [Dice.KINDS[i], Dice.KINDS[i] === kind];
      Object.assign(radio, { checked: isChosen });
      root.querySelector(`[name=${name}]`)?.parentElement?.toggleAttribute("hidden", !isChosen);
    }
  },

  /** @type {(i: number) => string} A to Z, then AA and so on. No table needs more than 40. */
  rollName: (i) => (i > 25 ? "A" : "") + String.fromCharCode(65 + (i % 26)),

  /**
   * The result, or the outcome's place, at a position among some equal cases. 0 stands for "?".
   * @type {(choice: Choice, position: number, cases: number) => number}
   */
  result({ max, weights }, position, cases) {
    let n = Math.floor(position / Math.floor(cases / max));
    if (!(n < max)) return 0;
    if (!weights.length) return n + 1;
    let place = 0;
    while (n >= 0) n -= weights[place++];
    return place;
  },

  /** @type {(choice: Choice) => number[]} The leftovers that each thrifty step starts from. */
  holds({ sides, max, rolls }) {
    /** @type {number[]} */
    const holds = [];
    let left = sides ** rolls % max;
    while (left > 1 && !holds.includes(left) && holds.length < 24) {
      holds.push(left);
      left = (left * sides) % max;
    }
    return holds;
  },

  /** @type {(choice: Choice) => boolean} Whether all tables are drawn, or only the one in use. */
  isWhole: ({ sides, rolls }) => sides ** rolls <= 20000,

  src: /** @type {HTMLScriptElement} */ (document.currentScript).src,

  /** @type {(root: HTMLElement, files: string[]) => Promise<unknown>} Files beside this one. */
  load(root, files) {
    const waits = files.map((file) => {
      const [url, isScript] = [new URL(file, Dice.src).href, file.endsWith(".js")];
      // A tag carries its promise, since another figure may be waiting for the same file.
      const there = [...document.querySelectorAll("script, link")].find(
        (tag) => (Object(tag).src || Object(tag).href) === url,
      );
      if (there) return Object(there).loading;
      const tag = isScript
        ? Object.assign(document.createElement("script"), { src: url, async: false })
        : Object.assign(document.createElement("link"), { href: url, rel: "stylesheet" });
      const loading = new Promise((onload, onerror) => Object.assign(tag, { onload, onerror }));
      loading.catch(() => tag.remove());
      document.head.append(Object.assign(tag, { loading }));
      return loading;
    });
    root.setAttribute("aria-busy", "true");
    return Promise.all(waits).finally(() => root.removeAttribute("aria-busy"));
  },
};

{
  const { say, html } = Words;
  const CONTROLS =
    "../css/dice-large.css storage.js state.js dice-draw.js dice-choice.js dice-files.js dice-controls.js";

  /** @param {HTMLElement} root */
  const setUp = (root) => {
    const $ = (/** @type {string} */ css) => /** @type {HTMLElement} */ (root.querySelector(css));
    const [box, faces, status] = [".dice-tables", ".dice-faces", ".dice-pad .status"].map($);
    const thrifty = /** @type {HTMLDetailsElement} */ ($("details"));
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
      root.querySelectorAll("input, textarea")
    );
    const [sides, max, rolls, names, weights, ranges] = "sides max rolls names weights ranges"
      .split(" ")
      .map((key) => JSON.parse(root.dataset[key] ?? "[]"));
    if (sides > 1000) return;
    const like = $("[name=like]").getAttribute("value") ?? "";
    /** @type {Choice} */
    const built = { sides, max, rolls, names, weights, like };
    if (root.dataset.die) built.pasted = { die: root.dataset.die, ranges };
    let choice = built;
    /** @type {number[]} The reader's rolls so far, with faces counted from 0. */
    let thrown = [];

    /** Where the rolls lead. `step` is the thrifty step that wants a roll, from 1, or else 0. */
    const follow = () => {
      const { sides, max, rolls } = choice;
      const holds = thrifty.open ? Dice.holds(choice) : [];
      let [cases, position] = [sides ** rolls, 0];
      for (let i = 0; i < rolls; i++) position = position * sides + (thrown[i] ?? 0);
      const first = position;
      for (const roll of thrown.slice(rolls)) {
        position = (position - cases + (cases % max)) * sides + roll;
        cases = (cases % max) * sides;
      }
      const n = Dice.result(choice, position, cases);
      const step = n ? 0 : holds.indexOf(cases % max) + 1;
      const last = thrown.length > rolls ? holds.indexOf(cases / sides) : -1;
      const cell = thrifty.querySelectorAll(".scroll table")[last]?.querySelectorAll("td")[
        position
      ];
      const held = position - cases + (cases % max) + 1;
      return { first, n, step, held, cell, isOver: thrown.length >= rolls && !step };
    };

    /** Light up the table, row and cell that the rolls so far lead to, and say what comes next. */
    const light = () => {
      const { sides, rolls } = choice;
      const { first, n, step, held, cell } = follow();
      const [index, isWhole] = [Math.floor(first / sides ** 2), Dice.isWhole(choice)];
      if (!isWhole) box.innerHTML = DiceDraw.tableAt(choice, index);
      for (const cell of root.querySelectorAll(".lit")) cell.classList.remove("lit", "hit");
      cell?.classList.add("lit", "hit");
      const found = box.querySelectorAll("table")[isWhole ? index : 0];
      const toGo = rolls - thrown.length;
      if (found && thrown.length) {
        const row = found.rows[rolls > 1 ? (Math.floor(first / sides) % sides) + 1 : 1];
        const x = (first % sides) + 1;
        const cells = toGo > 1 ? [] : [...row.cells];
        if (toGo < 1) cells.push(...[...found.rows].map((tr) => tr.cells[x]));
        if (rolls > 2 && toGo < 3) found.caption?.classList.add("lit");
        for (const cell of cells) cell.classList.add("lit");
        if (toGo < 1) row.cells[x].classList.add("hit");
        const [frame, whole, at] = [box, found, row.cells[x]].map((e) => e.getBoundingClientRect());
        const top = toGo > 1 || whole.height < frame.height ? whole.top : at.top - frame.height / 2;
        box.scrollBy(at.left - frame.left - frame.width / 2, top - frame.top);
      }
      const said = thrown.map((roll) => roll + 1).join(", ");
      const soFar = said && `${say("dice_rolled", { rolls: said })} `;
      const range = choice.pasted?.die
        ? ` (${Words.escaped(choice.pasted.ranges[n - 1] ?? "")})`
        : "";
      const name = `${choice.names[n - 1] ?? n}`;
      const result = n
        ? `<b dir="auto"${name.length > 24 ? ' class="long"' : ""}>${Words.escaped(name)}</b>${range}`
        : `? <strong>${html(step ? "dice_hold" : "dice_again", { held, step })}</strong>`;
      if (toGo > 0)
        status.textContent = soFar + say("dice_tap", { name: Dice.rollName(thrown.length) });
      else status.innerHTML = html("dice_gives", { rolls: said, result });
    };

    /** @param {Choice} chosen */
    const show = (chosen) => {
      [choice, thrown] = [chosen, []];
      faces.innerHTML = Array.from(
        { length: choice.sides },
        (_, i) => `<button type="button" value="${i}">${i + 1}</button>`,
      ).join("");
      light();
    };

    for (const field of fields) NumberBox.adopt(field); // now, or a first comma could be lost
    let isAwake = false;
    const wake = () => {
      if (isAwake) return;
      isAwake = true;
      const stay = () => {
        isAwake = false;
        for (const field of fields) field.value = field.defaultValue;
        Dice.showKind(root, Dice.kindOf(built));
        Object.assign($(".status"), { textContent: say("dice_offline") }).classList.add("faulty");
      };
      Dice.load(root, CONTROLS.split(" ")).then(() => new DiceControls(root, built, show), stay);
    };

    for (const type of ["pointerdown", "focusin", "input"])
      $(".dice-choice").addEventListener(type, wake);
    $(".dice-pad").addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.name === "undo") thrown.pop();
      else if (follow().isOver) thrown = [];
      if (target.value) thrown.push(+target.value);
      while (target.name === "roll" && !follow().isOver)
        thrown.push(Math.floor(Math.random() * choice.sides));
      light();
      $(".dice-play").scrollIntoView({ block: "nearest" });
    });
    thrifty.addEventListener("toggle", () => {
      if (!thrifty.open) thrown.splice(choice.rolls);
      light();
    });
    $(".dice-choice").hidden = $(".dice-pad").hidden = false;
    // Otherwise Back puts old values in the fields, and tells no script.
    for (const field of fields) field.setAttribute("autocomplete", "off");
    Dice.showKind(root, Dice.kindOf(built));
    show(built);
    if (location.search || $(".roll-other")) wake();
  };

  // By then any other figure's scripts have run, so that none is loaded twice.
  addEventListener("DOMContentLoaded", () => {
    for (const root of document.querySelectorAll("div.dice"))
      setUp(/** @type {HTMLElement} */ (root));
  });
}
