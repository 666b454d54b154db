"use strict";
// Draw a reader's marks, their clashes and a hint into a pencil puzzle's picture.

// biome-ignore lint/correctness/noUnusedVariables: the player uses it
class PencilPaint {
  /** @type {Map<Element, string>} */
  #drawn = new Map();

  /** @param {PencilTool[]} tools @param {SVGSVGElement} svg */
  constructor(tools, svg) {
    /** The one in use. */
    this.tool = tools[0];
    const order = ["shading", "lines", "digits"];
    this.tools = order.flatMap((kind) => tools.filter(({ play }) => play.kind === kind));
    /** @type {(name: string, where: "prepend" | "append") => Element} */
    const layer = (name, where) => {
      const found = svg.querySelector(`.${name}`);
      if (found) return found;
      const made = document.createElementNS("http://www.w3.org/2000/svg", "g");
      made.classList.add(name);
      svg[where](made);
      return made;
    };
    this.under = layer("pencil-under", "prepend");
    this.marks = layer("pencil-marks", "append");
    this.over = layer("pencil-over", "append");
    svg.querySelector(".pencil-top, .pencil-left")?.before(this.over);
    this.clues = [...svg.querySelectorAll("[data-at]")];
  }

  /**
   * @param {object} scene
   * @param {Marks} scene.marks
   * @param {PencilClash[]} scene.clashes
   * @param {Spot[]} scene.done The clues that are satisfied.
   * @param {PencilPage} [scene.hint]
   * @param {string} [scene.stroke]
   */
  draw({ marks, clashes, done, hint, stroke = "" }) {
    const { tool } = this;
    /** @type {(name: string, places: number[], spots?: Spot[]) => string} */
    const group = (name, places, spots = []) => {
      const shapes = [...places.map((place) => tool.halo(place)), ...spots.map(this.#patch)];
      return `<g class="pencil-${name}">${shapes.join("")}</g>`;
    };
    const clashing = new Set(clashes.flatMap(({ places }) => places));
    const broken = clashes.flatMap(({ at }) => at);
    const here = hint?.left?.map(([place]) => place) ?? [];
    const washes = [
      ...this.tools.map((each) => each.wash(marks)),
      group("clash", tool.play.kind === "lines" ? [] : [...clashing], broken),
      group("look", [...(hint?.look ?? []), ...here], hint?.at),
    ];
    this.#fill(this.under, washes.join(""));
    this.#fill(
      this.marks,
      this.tools.map((each) => each.draw(marks)).join("") + this.#ghosts(hint),
    );
    this.#fill(this.over, group("rim", here) + group("here", here) + tool.ring() + stroke);
    for (const mark of this.marks.querySelectorAll("[data-place]"))
      mark.toggleAttribute("data-wrong", clashing.has(Number(mark.getAttribute("data-place"))));

    const [y, x] = tool.cursor ?? [];
    const ends = [`${y},-1`, `-1,${x}`];
    const states = { done, near: ends, wrong: broken, look: hint?.at ?? [] };
    const stateAt = new Map(
      Object.entries(states).flatMap(([state, spots]) => spots.map((spot) => [`${spot}`, state])),
    );
    const isDone = new Set(done.map(String));
    for (const clue of this.clues) {
      const at = clue.getAttribute("data-at") ?? "";
      clue.setAttribute("data-state", stateAt.get(at) ?? "");
      clue.toggleAttribute("data-done", isDone.has(at));
    }
  }

  /** A clue may be at a corner, where lines meet. @param {Spot} spot */
  #patch([y, x]) {
    if (y % 2 && x % 2) return PencilTool.square([y, x]);
    return `<circle cx="${20 * x}" cy="${20 * y}" r="11"/>`;
  }

  /** What a supposition would lead to, or else what the hint leaves. @param {PencilPage} [hint] */
  #ghosts({ supposed, left = [] } = { text: "" }) {
    const { tool } = this;
    const shapes = supposed
      ? [...new Map(supposed)].map((each) => tool.sketch(...each))
      : left.map(([place, values]) => (values.length ? tool.preview(place, values) : ""));
    return `<g class="pencil-ghosts pencil-${supposed ? "supposed" : "left-over"}">${shapes.join("")}</g>`;
  }

  /** @param {Element} layer @param {string} svg */
  #fill(layer, svg) {
    if (this.#drawn.get(layer) !== svg) layer.innerHTML = svg;
    this.#drawn.set(layer, svg);
  }
}
