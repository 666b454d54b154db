// A logic puzzle: mark its grids, and switch off one clue. The page's data holds no solution.
"use strict";
{
  const MARKS = ["blank", "no", "yes"];
  /** @type {Record<string, [number, number]>} */
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  /** @param {HTMLElement} root */
  const switchClues = (root) => {
    const status = /** @type {HTMLElement} */ (root.querySelector(".status"));
    const withAll = status.textContent;
    const boxes = [...root.querySelectorAll("li[data-without]")].map((clue, i) => {
      const box = Object.assign(document.createElement("input"), { type: "checkbox" });
      const label = document.createElement("label");
      box.checked = true;
      label.append(box, ...clue.children);
      clue.append(label);
      box.addEventListener("change", () => {
        for (const other of boxes) other.checked ||= other !== box;
        const values = { number: i + 1, solutions: clue.getAttribute("data-without") ?? "" };
        status.textContent = box.checked ? withAll : Words.say("logic_without_clue", values);
      });
      return box;
    });
  };

  /** @param {HTMLElement} root */
  const markGrids = (root) => {
    const undo = /** @type {HTMLButtonElement} */ (root.querySelector("[data-undo]"));
    const clear = /** @type {HTMLButtonElement} */ (root.querySelector("[data-clear]"));
    /** @type {Map<HTMLElement, number>[]} Every state so far: each square's place in MARKS. */
    const history = [new Map()];
    const marks = () => history[history.length - 1];
    /** @type {(() => void)[]} */
    const painters = [];

    /** @param {Map<HTMLElement, number>} [state] */
    const show = (state) => {
      if (state) history.push(state);
      for (const paint of painters) paint();
      undo.disabled = history.length === 1;
      clear.disabled = ![...marks().values()].some(Boolean);
    };

    for (const table of root.querySelectorAll("table")) {
      if (!table.matches(".logic-grid")) continue;
      const [head, ...rows] = [...table.rows].map((row) => [...row.cells]);
      const squares = rows.map((cells) =>
        cells.slice(1).map((cell) => cell.appendChild(document.createElement("button"))),
      );
      const all = squares.flat();
      table.parentElement?.removeAttribute("tabindex");
      squares.forEach((line, r) => {
        line.forEach((square, c) => {
          square.type = "button";
          square.tabIndex = r || c ? -1 : 0;
          square.addEventListener("focus", () => {
            for (const other of all) other.tabIndex = other === square ? 0 : -1;
          });
          square.addEventListener("click", () =>
            show(new Map(marks()).set(square, ((marks().get(square) ?? 0) + 1) % MARKS.length)),
          );
          square.addEventListener("keydown", (event) => {
            const step = STEPS[event.key];
            if (!step || event.altKey || event.metaKey) return;
            event.preventDefault();
            squares[r + step[0]]?.[c + step[1]]?.focus();
          });
        });
      });

      /** @param {HTMLElement} square */
      const markOf = (square) => MARKS[marks().get(square) ?? 0];
      painters.push(() => {
        const yes = squares.map((line) => line.map((square) => markOf(square) === "yes"));
        const taken = yes[0].map((_, c) => "places" in table.dataset && yes.some((y) => y[c]));
        squares.forEach((line, r) => {
          const settled = yes[r].includes(true);
          line.forEach((square, c) => {
            const mark = markOf(square);
            square.dataset.mark = mark === "blank" && (settled || taken[c]) ? "ruled out" : mark;
            const name = `${rows[r][0].textContent}, ${head[c + 1].textContent}`;
            const state = Words.say(`logic_mark_${square.dataset.mark.replace(" ", "_")}`);
            square.setAttribute("aria-label", `${name}: ${state}`);
          });
        });
      });
    }

    undo.addEventListener("click", () => {
      history.pop();
      show();
    });
    clear.addEventListener("click", () => {
      show(new Map());
      undo.focus();
    });
    show();
    undo.parentElement?.removeAttribute("hidden");
  };

  for (const root of document.querySelectorAll(".logic")) {
    switchClues(/** @type {HTMLElement} */ (root));
    markGrids(/** @type {HTMLElement} */ (root));
  }
}
