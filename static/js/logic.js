// A logic puzzle: mark its grids, and switch off one clue. The page's data holds no solution.
"use strict";
{
  /** @type {Record<string, [number, number]>} */
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  /** @typedef {bigint | string} Value True and false are 1 and 0. */
  /** @typedef {any[]} Tree A rule, from generator/exhibits/_logic_checks.py. */

  /** @type {(a: bigint, b: bigint) => bigint} With the sign of b, as in Python. */
  const modulo = (a, b) => ((a % b) + b) % b;
  /** @type {Record<string, (...operands: any[]) => Value | boolean | number>} */
  const OPERATIONS = {
    Add: (a, b) => a + b,
    Sub: (a, b) => a - b,
    Mult: (a, b) => a * b,
    FloorDiv: (a, b) => (a - modulo(a, b)) / b,
    Mod: modulo,
    UAdd: (a) => a,
    USub: (a) => -a,
    Not: (a) => !a,
    Eq: (a, b) => a === b,
    NotEq: (a, b) => a !== b,
    Lt: (a, b) => a < b,
    LtE: (a, b) => a <= b,
    Gt: (a, b) => a > b,
    GtE: (a, b) => a >= b,
    In: (a, ...items) => items.includes(a),
    NotIn: (a, ...items) => !items.includes(a),
    abs: (a) => (a < 0 ? -a : a),
    count: (...items) => items.filter(Boolean).length,
    distinct: (...items) => new Set(items).size === items.length,
  };

  /**
   * As in generator/puzzles/rules.py. A name with no value yet throws a ReferenceError.
   * @type {(tree: Tree, values: Map<string, Value>) => Value}
   */
  const evaluate = ([kind, ...parts], values) => {
    const value = (/** @type {Tree} */ part) => evaluate(part, values);
    if (kind === "number") return BigInt(parts[0]);
    if (kind === "word") return parts[0];
    if (kind === "name") {
      const known = values.get(parts[0]);
      if (known === undefined) throw new ReferenceError(parts[0]);
      return known;
    }
    if (kind === "And" || kind === "Or") {
      let result = value(parts[0]);
      for (const part of parts.slice(1)) if (!result === (kind === "Or")) result = value(part);
      return result;
    }
    if (kind !== "compare") return BigInt(OPERATIONS[kind](...parts.map(value)));
    for (let [i, before] = [1, value(parts[0])]; i < parts.length; i += 2) {
      const after = value(parts[i + 1]);
      if (!OPERATIONS[parts[i]](before, after)) return 0n;
      before = after;
    }
    return 1n;
  };

  /** @type {(rule: Tree, values: Map<string, Value>) => boolean} Dividing by zero breaks it. */
  const isBroken = (rule, values) => {
    try {
      return !evaluate(rule, values);
    } catch (error) {
      return !(error instanceof ReferenceError);
    }
  };

  /** @param {HTMLElement} list */
  const switchClues = (list) => {
    const status = /** @type {HTMLElement} */ (list.querySelector(".status"));
    const withAll = status.textContent;
    const clues = [...list.querySelectorAll("li[data-without]")];
    const boxes = clues.map((clue, i) => {
      const box = Object.assign(document.createElement("input"), {
        type: "checkbox",
        autocomplete: "off",
      });
      const label = document.createElement("label");
      label.append(box, ...clue.children);
      clue.append(label);
      box.addEventListener("change", () => state.set({ without: box.checked ? "" : `${i + 1}` }));
      return box;
    });
    const state = new FigureState(list, {
      name: "logic-clues",
      prefix: "logic.",
      fields: [Object.assign(document.createElement("input"), { name: "without" })],
      keepsFiles: true,
      read: ({ without }) => clues.findIndex((_, i) => without === `${i + 1}`),
      draw: (off) => {
        for (const [i, box] of boxes.entries()) box.checked = i !== off;
        const values = {
          number: off + 1,
          solutions: clues[off]?.getAttribute("data-without") ?? "",
        };
        status.textContent = off < 0 ? withAll : Words.say("logic_without_clue", values);
      },
    }).start();
  };

  /**
   * Put a button in each square of a grid.
   * @type {(table: HTMLTableElement) => {names: string[], squares: HTMLElement[][], isPlaces: boolean}}
   */
  const makeGrid = (table) => {
    const [head, ...rows] = [...table.rows].map((row) => [...row.cells]);
    const names = rows.map((cells) => cells[0].textContent ?? "");
    const squares = rows.map((cells) =>
      cells.slice(1).map((cell) => cell.appendChild(document.createElement("button"))),
    );
    const all = squares.flat();
    table.parentElement?.removeAttribute("tabindex");
    squares.forEach((line, r) => {
      line.forEach((square, c) => {
        square.type = "button";
        square.tabIndex = r || c ? -1 : 0;
        square.dataset.square = `${names[r]}, ${head[c + 1].textContent}`;
        square.addEventListener("focus", () => {
          for (const other of all) other.tabIndex = other === square ? 0 : -1;
        });
        square.addEventListener("keydown", (event) => {
          const step = STEPS[event.key];
          if (!step || event.altKey || event.metaKey) return;
          event.preventDefault();
          squares[r + step[0]]?.[c + step[1]]?.focus();
        });
      });
    });
    return { names, squares, isPlaces: "places" in table.dataset };
  };

  /** @typedef {Record<string, string>} Marks "no" or "yes", by the square's row and column. */

  /**
   * Show a grid's marks. Gives each row's one ticked column, or -1, and whether any marks clash.
   * @type {(grid: ReturnType<typeof makeGrid>, marks: Marks) => {ticked: number[], clashes: boolean}}
   */
  const drawGrid = ({ squares, isPlaces }, marks) => {
    const has = (/** @type {string} */ mark) => (/** @type {HTMLElement} */ square) =>
      marks[square.dataset.square ?? ""] === mark;
    const [isYes, isNo] = [has("yes"), has("no")];
    // Each of these lines must end up with exactly one tick.
    const lines = [
      ...squares,
      ...(isPlaces ? squares.map((_, c) => squares.map((row) => row[c])) : []),
    ];
    const settled = new Set(lines.filter((line) => line.some(isYes)).flat());
    const clashing = new Set(
      lines.flatMap((line) => {
        const ticks = line.filter(isYes);
        if (ticks.length) return ticks.length > 1 ? ticks : [];
        return line.every((square) => isNo(square) || settled.has(square)) ? line : [];
      }),
    );
    for (const square of squares.flat()) {
      const mark = isYes(square)
        ? "yes"
        : isNo(square)
          ? "no"
          : settled.has(square)
            ? "ruled out"
            : "blank";
      square.dataset.mark = mark;
      square.toggleAttribute("data-clash", clashing.has(square));
      const said = Words.say(`logic_mark_${mark.replace(" ", "_")}`);
      square.setAttribute("aria-label", `${square.dataset.square}: ${said}`);
    }
    const ticked = squares.map((row) => (row.filter(isYes).length > 1 ? -1 : row.findIndex(isYes)));
    return { ticked, clashes: clashing.size > 0 };
  };

  /** @param {HTMLElement} root */
  const markGrids = (root) => {
    const undo = /** @type {HTMLButtonElement} */ (root.querySelector("[data-undo]"));
    const clear = /** @type {HTMLButtonElement} */ (root.querySelector("[data-clear]"));
    const grids = [...root.querySelectorAll("table")]
      .filter((t) => t.matches(".logic-grid"))
      .map(makeGrid);
    /** @type {{rules: Tree[], values: Tree[][]} | null} A site's older template has none. */
    const checks = JSON.parse(root.dataset.checks ?? "null");
    const verdict = Object.assign(document.createElement("p"), { className: "logic-verdict" });
    verdict.setAttribute("aria-live", "polite");
    undo.parentElement?.before(verdict);
    /** @type {Marks[]} The marks before each change, for Undo. */
    const history = [];

    /** @param {Marks} marks */
    const draw = (marks) => {
      /** @type {Map<string, Value>} */
      const values = new Map();
      let [clashes, isFull] = [false, true];
      for (const [g, grid] of grids.entries()) {
        const drawn = drawGrid(grid, marks);
        clashes ||= drawn.clashes;
        for (const [r, c] of drawn.ticked.entries()) {
          if (c < 0 || !checks) isFull = false;
          else values.set(grid.names[r], evaluate(checks.values[g][c], values));
        }
      }
      const broken = checks?.rules.map((rule) => values.size > 0 && isBroken(rule, values)) ?? [];
      for (const [i, clue] of root.querySelectorAll("li[data-without]").entries())
        clue.toggleAttribute("data-broken", !!broken[i]);
      const number = broken.indexOf(true) + 1;
      const key = clashes ? "logic_clash" : number ? "logic_broken" : isFull && "logic_solved";
      verdict.textContent = key ? Words.say(key, { number }) : "";
      verdict.classList.toggle("solved", key === "logic_solved");
      undo.disabled = !history.length;
      clear.disabled = !Object.keys(marks).length;
    };

    const state = new FigureState(root, {
      name: "logic",
      keepsFiles: true,
      read: () => null,
      draw: (_, progress) => draw(Object(progress)),
    }).start();

    /** @param {(marks: Marks) => Marks} edit */
    const change = (edit) => {
      history.push(Object(state.progress));
      state.keep(edit({ ...Object(state.progress) }));
    };
    root.querySelector(".logic-grids")?.addEventListener("click", ({ target }) => {
      const { square } = /** @type {HTMLElement} */ (target).dataset;
      if (!square) return;
      change(({ [square]: mark, ...others }) =>
        mark === "yes" ? others : { ...others, [square]: mark === "no" ? "yes" : "no" },
      );
    });
    undo.addEventListener("click", () => state.keep(history.pop()));
    clear.addEventListener("click", () => {
      change(() => ({}));
      undo.focus();
    });
    undo.parentElement?.removeAttribute("hidden");
  };

  for (const root of document.querySelectorAll(".logic")) {
    switchClues(/** @type {HTMLElement} */ (root.querySelector(".logic-clues")));
    markGrids(/** @type {HTMLElement} */ (root));
  }
}
