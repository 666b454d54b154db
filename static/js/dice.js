// A dice table's controls, and the pad that follows a reader's rolls.
// To keep the page light, the scripts for any other table load only when one is asked for.
"use strict";

/** @typedef {{sides: number, max: number, rolls: number, names: (string | number)[], weights: number[], like: string}} Choice */

const Dice = {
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
};

{
  const { say, html } = Words;
  const KINDS = ["max", "outcomes", "like"];
  /** @type {Map<string, unknown>} For each file, a promise while it loads, then "load" or "error". */
  const files = new Map();

  /** @param {HTMLElement} root */
  const setUp = (root) => {
    const $ = (/** @type {string} */ css) => /** @type {HTMLElement} */ (root.querySelector(css));
    const [box, faces, status] = [".dice-tables", ".dice-faces", ".dice-pad .status"].map($);
    const thrifty = /** @type {HTMLDetailsElement} */ ($("details"));
    const radios = [...$(".dice-kinds").querySelectorAll("input")];
    for (const radio of radios) radio.setAttribute("autocomplete", "off"); // as state.js does
    const field = (/** @type {string} */ name) =>
      /** @type {HTMLInputElement} */ ($(`[name=${name}]`));
    const [sides, max, rolls, names, weights] = ["sides", "max", "rolls", "names", "weights"].map(
      (key) => JSON.parse(root.dataset[key] ?? "[]"),
    );
    if (sides > 1000) return;
    /** @type {Choice} */
    const built = { sides, max, rolls, names, weights, like: field("like").value };
    let [choice, kind] = [built, "max"];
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
      const result = n
        ? `<b dir="auto">${Words.escaped(`${choice.names[n - 1] ?? n}`)}</b>`
        : `? <strong>${html(step ? "dice_hold" : "dice_again", { held, step })}</strong>`;
      if (toGo > 0)
        status.textContent = soFar + say("dice_tap", { name: Dice.rollName(thrown.length) });
      else status.innerHTML = html("dice_gives", { rolls: said, result });
    };

    /** Whether the files for this kind of table are here. If not, it is redrawn when they are. */
    const isLoaded = () => {
      const tags = [.../** @type {HTMLTemplateElement} */ ($("template")).content.children];
      if (kind !== "like") tags.pop(); // odds-engine.js
      const waits = tags.map((tag) => {
        const key = tag.outerHTML;
        if (!files.has(key)) {
          const file = document.head.appendChild(document.importNode(tag));
          const loading = new Promise((done) => {
            for (const type of ["load", "error"])
              file.addEventListener(type, () => done(files.set(key, type)));
          });
          files.set(key, loading);
        }
        const wait = files.get(key);
        if (wait === "error") files.delete(key);
        return wait;
      });
      if (waits.includes("error")) FigureState.refuse("", say("dice_offline"));
      if (waits.every((wait) => wait === "load")) return true;
      root.setAttribute("aria-busy", "true");
      Promise.all(waits).then(() => state.redraw());
    };

    /** @type {(settings: Record<string, string>) => Choice | null} Null while scripts load. */
    const read = (settings) => {
      const given = KINDS.filter((name) => settings[name]);
      kind = given.find((name) => settings[name] !== state.built[name]) ?? given[0] ?? kind;
      for (const [i, name] of KINDS.entries()) {
        /** @type {HTMLElement} */ (field(name).parentNode).hidden = name !== kind;
        radios[i].checked = name === kind;
      }
      root.removeAttribute("aria-busy");
      if (state.isBuilt) return built;
      return isLoaded() ? DiceChoice.read(field(kind), field("sides"), built) : null;
    };

    /** @type {FigureState<Choice | null>} */
    const state = new FigureState(root, {
      name: "dice",
      prefix: "",
      fields: root.querySelectorAll("input:not([type=radio]), textarea"),
      results: ".dice-how, .dice-play, .dice-key, .facts, details",
      read,
      draw(model) {
        if (!model) return;
        if (model !== choice) DiceDraw.figure(root, model, model === built);
        [choice, thrown] = [model, []];
        faces.innerHTML = Array.from(
          { length: choice.sides },
          (_, i) => `<button type="button" value="${i}">${i + 1}</button>`,
        ).join("");
        light();
      },
      files: (model) => (model ? DiceFiles.of(model) : { name: "" }),
    });

    /** @type {Record<string, string>} What each kind of table last had in its field. */
    const typed = { max: "8", outcomes: say("dice_sample").replace(/; /g, "\n"), like: "2d6" };
    $(".dice-kinds").addEventListener("change", () => {
      const name = KINDS[radios.findIndex((radio) => radio.checked)];
      typed[kind] = field(kind).value || typed[kind];
      state.set({ max: "", outcomes: "", like: "", [name]: typed[name] });
    });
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
    state.start();
  };

  for (const root of document.querySelectorAll("div.dice"))
    setUp(/** @type {HTMLElement} */ (root));
}
