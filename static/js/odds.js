// The controls of an odds figure, which give the odds of any roll that a reader types.
// To keep the page light, the scripts for that load only when they are wanted. A page has only the
// words that its scripts name, so theirs are named here: `odds_${key}`, `roll_${key}`, "percent",
// "from_to", "number_marks".
"use strict";
{
  const { say } = Words;
  const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const NEEDED =
    `number-box roll-tree roll-text roll-dialects roll-pool roll-reader roll-spelling roll-notation
    roll-reading roll-words roll-cost odds-engine odds-table odds-draw odds-files`.split(/\s+/);

  /** @param {string} name Its tag carries its promise, as dice.js may want the same script. */
  const load = (name) => {
    const url = new URL(`${name}.js`, src).href;
    const there = [...document.scripts].find((script) => script.src === url);
    if (there) return Object(there).loading;
    const tag = Object.assign(document.createElement("script"), { src: url, async: false });
    const loading = new Promise((onload, onerror) => Object.assign(tag, { onload, onerror }));
    loading.catch(() => tag.remove());
    document.head.append(Object.assign(tag, { loading }));
    return loading;
  };

  /** @param {HTMLElement} root */
  const setUp = (root) => {
    const results = /** @type {HTMLElement} */ (root.querySelector(".odds-results"));
    const offers = Object.assign(document.createElement("div"), { className: "odds-offers" });
    root.querySelector(".status")?.after(offers);
    // On a gallery's page, the heading describes the built rolls.
    const heading = root.closest(".prose") ? null : document.querySelector("h1");
    const [builtHeading, builtTitle] = [heading?.textContent ?? "", document.title];
    const builtRolls = root.querySelector("input")?.defaultValue;
    /** @type {{text: string, worked: OddsWorked} | undefined} So that a new target costs no work. */
    let last;
    let scripts = "absent";

    const wake = async () => {
      if (scripts === "loading" || scripts === "loaded") return;
      scripts = "loading";
      root.setAttribute("aria-busy", "true");
      scripts = await Promise.all(NEEDED.map(load)).then(
        () => "loaded",
        () => "failed",
      );
      root.removeAttribute("aria-busy");
      state.redraw();
    };

    /** @type {(text: string) => OddsWorked} */
    const readRolls = (text) => {
      offers.innerHTML = "";
      if (last?.text !== text) last = { text, worked: OddsTable.typedRolls(text, offers) };
      return last.worked;
    };

    /** @type {(settings: Record<string, string>) => OddsFigure | null} Null leaves the figure as built. */
    const read = (settings) => {
      if (scripts !== "loaded") {
        if (scripts === "absent" && !state.isBuilt) wake();
        if (scripts === "failed" && !state.isBuilt) FigureState.refuse("", say("dice_offline"));
        return null;
      }
      const worked = readRolls(settings.roll);
      return OddsTable.aimed(worked, OddsTable.typedTarget(settings.target));
    };

    /** @param {OddsFigure | null} figure */
    const draw = (figure) => {
      if (!figure) return;
      const first = typeof figure.headlines[0]?.target === "number" ? "at_least" : "exactly";
      const isOpen = (/** @type {OddsKind} */ kind) =>
        results.querySelector(`.odds-${kind}`)?.hasAttribute("open") ?? kind === first;
      results.innerHTML = OddsDraw.drawing(figure, isOpen);
      if (!heading) return;
      const rolls = figure.rolls.map(({ roll }) => roll).join("; ");
      heading.textContent = rolls === builtRolls ? builtHeading : say("odds_title", { rolls });
      document.title = builtTitle.replace(builtHeading, () => `${heading.textContent}`);
    };

    const fields = root.querySelectorAll("input");
    const figure = { name: "odds", fields, results: ".odds-results", read, draw };
    /** @type {FigureState<OddsFigure | null>} */
    const state = new FigureState(root, {
      ...figure,
      files: (it) => (it ? OddsFiles.of(it) : { name: "" }),
    });
    state.start();
    for (const field of fields) field.addEventListener("focus", wake);
    if (root.querySelector(".roll-other")) wake();
    root.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button");
      if (!button?.dataset.roll) return;
      const swap = (/** @type {string} */ roll) =>
        roll === button.dataset.roll ? button.value : roll;
      state.set({ roll: RollNotation.several(state.settings.roll).map(swap).join("; ") });
      results.querySelector("p")?.setAttribute("tabindex", "-1");
      results.querySelector("p")?.focus({ preventScroll: true });
    });
    root.querySelector(".controls")?.removeAttribute("hidden");
  };

  for (const root of document.querySelectorAll(".odds")) setUp(/** @type {HTMLElement} */ (root));
}
