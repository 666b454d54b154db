"use strict";
// Checks a reader's marks against a pencil puzzle's rules, so that a page needs no solution.
// Each kind of rule is stated in generator/pencil/rules/, and a test compares the two.

/**
 * @typedef {(number | null)[]} PencilValues By place, with null for one that is undecided.
 * @typedef {{kind: string, say: number, at: number[][], [key: string]: any}} PencilRule
 * @typedef {{say: number, at: number[][], places: number[]}} PencilClash
 * @typedef {(rule: PencilRule, values: PencilValues, mayGrow?: boolean) => number[][]} PencilCheck
 *   The places of each clash that no further mark could mend.
 */

// biome-ignore lint/correctness/noUnusedVariables: the player uses it
class PencilRules {
  /**
   * @param {{kind: string, height: number, width: number, most: number, places: number[][],
   *   ends?: number[][], given: number[][], rules: PencilRule[]}} play
   */
  constructor(play) {
    this.play = play;
    this.least = play.kind === "digits" ? 1 : 0;
    this.index = new Map(play.places.map((at, place) => [`${at}`, place]));
    /** @type {Map<string, number[]>} The lines at each end. */
    this.meeting = new Map();
    this.ends = (play.ends ?? []).map(([y, x, toY, toX]) => [`${y},${x}`, `${toY},${toX}`]);
    for (const [place, ends] of this.ends.entries())
      for (const end of ends) this.meeting.set(end, [...(this.meeting.get(end) ?? []), place]);
    this.beside = play.places.map(([y, x], place) =>
      play.ends
        ? this.ends[place].flatMap((end) => this.meeting.get(end) ?? [])
        : PencilRules.#WAYS.flatMap(([i, j]) => this.index.get(`${y + 2 * i},${x + 2 * j}`) ?? []),
    );
  }

  /** @type {(values: PencilValues) => PencilClash[]} A single bridge may yet be doubled. */
  broken = (values) => this.#clashes(this.#withGiven(values), this.play.kind === "lines");

  /** @type {(values: PencilValues) => boolean} */
  isSolved = (values) => {
    const full = this.#filled(values);
    return !full.includes(null) && !this.#clashes(full, false).length;
  };

  /** @type {(values: PencilValues, mayGrow: boolean) => PencilClash[]} */
  #clashes = (values, mayGrow) =>
    this.play.rules.flatMap((rule) => {
      const clashes = this.#checks[rule.kind](rule, values, mayGrow);
      return clashes.map((places) => ({ say: rule.say, at: rule.at, places }));
    });

  /** @type {(values: PencilValues) => number[][]} The clues whose rules hold as the marks stand. */
  done = (values) => {
    const full = this.#filled(values);
    /** @type {Map<string, boolean>} */
    const holds = new Map();
    for (const rule of this.play.rules) {
      const isFull = (rule.places ?? []).every((/** @type {number} */ p) => full[p] !== null);
      for (const at of rule.at) {
        const isKept = isFull && !this.#checks[rule.kind](rule, full).length;
        holds.set(`${at}`, isKept && holds.get(`${at}`) !== false);
      }
    }
    return [...holds].filter(([, isKept]) => isKept).map(([at]) => at.split(",").map(Number));
  };

  static #WAYS = [-1, 1].flatMap((by) => [
    [by, 0],
    [0, by],
  ]);

  /** @param {PencilValues} values */
  #withGiven(values) {
    const known = this.play.places.map((_, place) => values[place] ?? null);
    for (const [place, value] of this.play.given) known[place] = value;
    return known;
  }

  /** @param {PencilValues} values Except for digits, a place with no mark is empty. */
  #filled(values) {
    return this.#withGiven(values).map((value) => value ?? (this.least ? null : 0));
  }

  /**
   * The groups that these nodes fall into.
   * @template T
   * @param {T[]} nodes
   * @param {(node: T) => T[]} beside
   */
  #groups(nodes, beside) {
    const [left, groups] = [new Set(nodes), /** @type {T[][]} */ ([])];
    for (const first of left) {
      const group = [first];
      left.delete(first);
      for (const node of group) group.push(...beside(node).filter((other) => left.delete(other)));
      groups.push(group);
    }
    return groups;
  }

  /** @type {(values: PencilValues, test: (value: number | null) => boolean) => number[][]} */
  #joined = (values, test) =>
    this.#groups(
      [...values.keys()].filter((place) => test(values[place])),
      (place) => this.beside[place],
    );

  /**
   * @param {(own: PencilValues, rule: PencilRule, mayGrow?: boolean) => boolean} mayHold
   * @returns {PencilCheck}
   */
  #along = (mayHold) => (rule, values, mayGrow) => {
    const own = rule.places.map((/** @type {number} */ place) => values[place]);
    return mayHold(own, rule, mayGrow) ? [] : [rule.places];
  };

  /** @type {Record<string, PencilCheck>} */
  #checks = {
    count: this.#along((own, { value, counts }) => {
      const made = own.filter((each) => each === value).length;
      const open = own.filter((each) => each === null).length;
      return counts.some((/** @type {number} */ count) => count >= made && count <= made + open);
    }),

    distinct: (rule, values) => {
      /** @type {number[]} */
      const filled = rule.places.filter((/** @type {number} */ place) => values[place] !== null);
      const twins = filled.filter((p) => filled.some((q) => q !== p && values[q] === values[p]));
      return twins.length ? [twins] : [];
    },

    sum: this.#along((own, { total, weights }, mayGrow) => {
      let [low, high] = [0, 0];
      for (const [i, value] of own.entries()) {
        const most = value === null || (value && mayGrow) ? this.play.most : value;
        const ends = [value ?? this.least, most].map((end) => end * (weights?.[i] ?? 1));
        [low, high] = [low + Math.min(...ends), high + Math.max(...ends)];
      }
      return low <= total && total <= high;
    }),

    // `passes` has a 0 or a 1 for each way to fill a group, in order.
    relation: ({ groups, passes }, values) => {
      const digits = Array.from({ length: this.play.most }, (_, i) => i);
      return groups.filter((/** @type {number[]} */ group) => {
        let ways = [0];
        for (const value of group.map((place) => values[place]))
          ways = ways.flatMap((way) =>
            (value ? [value - 1] : digits).map((d) => way * digits.length + d),
          );
        return ways.every((way) => passes[way] === "0");
      });
    },

    sandwich: this.#along((own, { total }) => {
      const ends = [own.indexOf(1), own.indexOf(this.play.most)];
      if (ends.includes(-1)) return own.includes(null);
      const inside = own.slice(Math.min(...ends) + 1, Math.max(...ends));
      /** @type {(blank: number) => number} */
      const sum = (blank) => inside.reduce((a, b) => (a ?? 0) + (b ?? blank), 0) ?? 0;
      return sum(2) <= total && total <= sum(this.play.most - 1);
    }),

    cage: this.#along((own, { target, signs }) => {
      const digits = own.filter((value) => value !== null);
      const [sum, top] = [digits.reduce((a, b) => a + b, 0), Math.max(...digits)];
      const product = digits.reduce((a, b) => a * b, 1);
      /** @type {Record<string, boolean>} */
      const gives =
        digits.length < own.length
          ? { "+": sum <= target, "-": true, x: target % product === 0, "/": true }
          : {
              "+": sum === target,
              "-": 2 * top - sum === target,
              x: product === target,
              "/": top * top === target * product,
            };
      return [...signs].some((sign) => gives[sign]);
    }),

    sees: this.#along((own, { count }) => {
      let [seen, tallest] = [0, 0];
      for (const height of own) {
        if (height === null) return tallest < this.play.most ? seen <= count : seen === count;
        if (height > tallest) [seen, tallest] = [seen + 1, height];
      }
      return seen === count;
    }),

    runs: this.#along((own, { runs }) => {
      // Follow every position that the line could have reached in a pattern such as 0110100.
      const pattern = `0${runs.map((/** @type {number} */ run) => `${"1".repeat(run)}0`).join("")}`;
      let reached = [0];
      for (const value of own) {
        const next = reached.flatMap((at) => (pattern[at] === "0" ? [at, at + 1] : [at + 1]));
        reached = [...new Set(next)].filter(
          (at) => pattern[at] && (value ?? +pattern[at]) === +pattern[at],
        );
      }
      return reached.some((at) => at >= pattern.length - 2);
    }),

    either: (rule, values) => {
      /** @type {number[][][]} */
      const patterns = rule.patterns;
      const mayHold = patterns.some((pattern) => pattern.every(([p, v]) => (values[p] ?? v) === v));
      return mayHold ? [] : [[...new Set(patterns.flat().map(([place]) => place))]];
    },

    connected: ({ marked }, values) => {
      const isIn = (/** @type {number | null} */ value) => value !== null && value > 0 === marked;
      const parts = this.#joined(values, (value) => value === null || isIn(value))
        .map((group) => group.filter((place) => isIn(values[place])))
        .filter((group) => group.length);
      return parts.sort((a, b) => b.length - a.length).slice(1);
    },

    loop: (rule, values) => {
      if (values.every((value) => value === 0)) return [[]];
      const paths = this.#joined(values, Boolean);
      const linesAt = (/** @type {string} */ end) =>
        this.meeting.get(end)?.filter((p) => values[p]);
      const closed = paths.filter((path) =>
        path.every((place) => this.ends[place].every((end) => linesAt(end)?.length === 2)),
      );
      if (paths.length > 1 && closed.length) return closed;
      return this.#checks.connected({ ...rule, marked: true }, values);
    },

    islands: (rule, values) => {
      /** @type {Map<number, number>} */
      const sizes = new Map(rule.sizes);
      const sunk = [...sizes.keys()].filter((place) => values[place]).map((place) => [place]);
      const wrong = this.#joined(values, (value) => value === 0).filter((land) => {
        const clues = land.flatMap((place) => sizes.get(place) ?? []);
        const isShut = land.every((p) => this.beside[p].every((other) => values[other] !== null));
        if (clues.length !== 1) return isShut || clues.length > 1;
        return clues[0] > 0 && (land.length > clues[0] || (isShut && land.length < clues[0]));
      });
      return [...sunk, ...wrong];
    },

    rectangles: (rule, values) => {
      const { height, width } = this.play;
      const cells = Array.from({ length: height * width }, (_, cell) => cell);
      const rowOf = (/** @type {number} */ cell) => Math.floor(cell / width);
      /** @type {number[][]} */
      const clues = rule.areas;
      const areas = new Map(clues.map(([y, x, area]) => [(y >> 1) * width + (x >> 1), area]));
      const doors = cells.map((cell) =>
        PencilRules.#WAYS.flatMap(([i, j]) => {
          const place = this.index.get(`${2 * rowOf(cell) + 1 + i},${2 * (cell % width) + 1 + j}`);
          return place === undefined ? [] : [{ place, to: cell + i * width + j }];
        }),
      );
      const through = (/** @type {number} */ cell) =>
        doors[cell].filter(({ place }) => !values[place]).map(({ to }) => to);
      return this.#groups(cells, through).flatMap((room) => {
        const edges = room.flatMap((cell) => doors[cell].map(({ place }) => place));
        const walls = edges.filter((place) => values[place]);
        const inside = room.flatMap((cell) => areas.get(cell) ?? []);
        let isRight = inside.reduce((a, b) => a + b, 0) === room.length;
        if (isRight && edges.every((place) => values[place] !== null)) {
          const [high, wide] = [rowOf, (/** @type {number} */ cell) => cell % width].map(
            (along) => new Set(room.map(along)).size,
          );
          const hasStray = new Set(walls).size < walls.length; // a wall with the room on each side
          isRight = inside.length === 1 && high * wide === room.length && !hasStray;
        }
        return isRight ? [] : [[...new Set(walls)]];
      });
    },
  };
}
