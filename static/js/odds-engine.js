"use strict";
// The exact odds of a roll such as 4d6kh3. This follows generator/puzzles/odds*.py, which explain it.

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
const Odds = (() => {
  /** @typedef {Map<number, bigint>} Weights */
  /** @typedef {(face: number) => boolean} Test */
  /** @typedef {{dice: number, faces: number[], plain: boolean, kept: number, lowest?: boolean, reroll?: Test, once?: boolean, explodes?: boolean, success?: Test}} Pool */
  /** @typedef {{low: number, high: number, results: number, bits: number, steps: number, run: () => Weights}} Plan A roll's cost, and how to work it out. */

  const { min, max } = Math;
  const MOST_STEPS = 20e6;
  const COMPARISON = "[<>=!]=|[<>=]";

  /** @type {(faulty: boolean, word?: string, values?: Values) => void} */
  const refuse = (faulty, word = "odds_too_large", values = {}) => {
    if (faulty) throw new Error(Words.say(word, values));
  };
  /** @type {(sign: string, a: number, b: number) => boolean} */
  const holds = (sign, a, b) =>
    sign === "!=" ? a !== b : sign.includes(a < b ? "<" : a > b ? ">" : "=");
  /** @type {(roll: Weights, result: number) => bigint} */
  const at = (roll, result) => roll.get(result) ?? 0n;
  /** @type {(roll: Weights, result: number, ways: bigint) => Weights} */
  const put = (roll, result, ways) => (ways ? roll.set(result, at(roll, result) + ways) : roll);
  /** @type {(pairs: [number, bigint][]) => Weights} */
  const tally = (pairs) => pairs.reduce((roll, pair) => put(roll, ...pair), new Map());
  /** @type {(pairs: Iterable<[number, bigint]>) => bigint} */
  const total = (pairs) => [...pairs].reduce((sum, [, ways]) => sum + ways, 0n);
  /** @type {(numbers: Iterable<number>) => number[]} */
  const ends = ([...numbers]) => [min, max].map((pick) => numbers.reduce((a, b) => pick(a, b)));
  /** @type {(roll: Weights) => [number, bigint][]} */
  const sorted = (roll) => [...roll].sort(([a], [b]) => a - b);

  /** @type {(rule: (a: number, b: number) => number, first: Weights, second: Weights) => Weights} */
  const combine = (rule, first, second) => {
    const both = new Map();
    for (const [a, x] of first) for (const [b, y] of second) put(both, rule(a, b), x * y);
    return both;
  };

  /** @type {(roll: Weights, die: Weights) => Weights} */
  const addDie = (roll, die) => {
    const sums = new Map();
    if (!roll.size || !die.size) return sums;
    const [[low, high], [first, last]] = [ends(roll.keys()), ends(die.keys())];
    if (last - first >= 2 * die.size) return combine((a, b) => a + b, die, roll);
    const changes = Array(high - low + last - first + 2).fill(0n);
    for (let face = first; face <= last + 1; face++) {
      const rise = at(die, face) - at(die, face - 1);
      if (rise) for (const [n, ways] of roll) changes[n - low + face - first] += rise * ways;
    }
    let ways = 0n;
    changes.forEach((change, i) => {
      ways += change;
      if (ways) sums.set(low + first + i, ways);
    });
    return sums;
  };

  /** @type {(die: Weights, dice: number) => Weights} */
  const addDice = (die, dice) => {
    const [[low, high], n] = [ends(die.keys()), BigInt(dice)];
    const row = [at(die, low) ** n];
    const terms = [];
    for (let j = 1; j < high - low + 3; j++) {
      const [rise, last] = [low + j, low + j - 1].map((f) => at(die, f) - at(die, f - 1));
      const a = n * (BigInt(j) * rise - BigInt(j - 2) * last);
      if (rise || last) terms.push({ j, a, b: rise - last });
    }
    for (let k = 1; k <= dice * (high - low); k++) {
      let ways = 0n;
      for (const { j, a, b } of terms) if (j <= k) ways += (a - b * BigInt(k - j)) * row[k - j];
      row.push(ways / (BigInt(k) * at(die, low)));
    }
    return tally(row.map((ways, k) => [dice * low + k, ways]));
  };

  /** @type {(faces: [number, bigint][], dice: number, kept: number) => Weights} */
  const keep = (faces, dice, kept) => {
    const [totals, better, dropped] = [new Map(), new Map(), BigInt(dice - kept)];
    const choose = [1n];
    for (let i = 1; i < kept; i++) choose[i] = (choose[i - 1] * BigInt(dice - i + 1)) / BigInt(i);
    let worse = total(faces);
    for (const [value, weight] of faces) {
      worse -= weight;
      let [roll, ways, tooMany] = [new Map(), (weight + worse) ** dropped, worse ** (dropped + 1n)];
      for (let tied = 1; tied <= kept; tied++) {
        ways = ways * (weight + worse) - tooMany;
        tooMany = (tooMany * weight * (dropped + BigInt(tied))) / BigInt(tied);
        roll = put(addDie(roll, better), tied * value, choose[kept - tied] * ways);
      }
      for (const pair of roll) put(totals, ...pair);
      put(better, value, weight);
    }
    return totals;
  };

  /** @type {(pool: Pool) => Weights} */
  const rolled = ({ dice, faces, plain, kept, lowest, reroll, once, explodes, success }) => {
    if (!kept) return tally([[0, 1n]]);
    const second = once && reroll ? faces.filter(reroll).length : 0;
    const stays = once ? faces.length : 1;
    const die = tally(faces.map((face) => [face, BigInt(second + (reroll?.(face) ? 0 : stays))]));
    const top = ends(faces)[1];
    let roll = die;
    for (let i = 0; explodes && die.has(top) && i < 9; i++) {
      const all = total(roll);
      const longer = tally([...die].map(([face, ways]) => [face, face === top ? 0n : ways * all]));
      for (const [result, ways] of roll) put(longer, top + result, at(die, top) * ways);
      roll = longer;
    }
    const values = sorted(roll);
    if (success) for (const pair of values) pair[0] = +success(pair[0]);
    if (kept < dice) return keep(lowest ? values : values.reverse(), dice, kept);
    const one = tally(values);
    if (plain && dice > 1) return addDice(one, dice);
    roll = one;
    for (let i = 1; i < dice; i++) roll = addDie(roll, one);
    return roll;
  };

  /** @type {(sign: string, first: Weights, second: Weights) => Weights} */
  const compare = (sign, first, second) => {
    const [both, all] = [new Map(), total(second)];
    let below = 0n;
    for (const [result] of sorted(new Map([...first, ...second]))) {
      const same = at(second, result);
      [below, same, all - below - same].forEach((ways, place) => {
        put(both, +holds(sign, 1, place), at(first, result) * ways);
      });
      below += same;
    }
    return both;
  };

  /** @type {(bits: number, other: number) => number} The cost of multiplying two such numbers. */
  const step = (bits, other) => 1 + (bits + other) / 2e3 + (bits * other) / 1e5;
  /** @type {(n: number) => Plan} */
  const constant = (n) => ({
    ...{ low: n, high: n, results: 1, bits: 0, steps: 0 },
    run: () => tally([[n, 1n]]),
  });
  /** @type {(plan: Plan) => Plan} */
  const checked = (plan) => {
    refuse(max(-plan.low, plan.high) > 1e15 || plan.bits > 13e3 || plan.steps > MOST_STEPS);
    return plan;
  };

  /** @type {(sign: string, a: Plan, b: Plan) => Plan} */
  const operation = (sign, a, b) => {
    /** @type {(x: number, y: number) => number} */
    const rule = (x, y) => (sign === "*" ? x * y : sign === "+" ? x + y : x - y);
    const isSum = "+-*".includes(sign);
    const corners = [a.low, a.high].flatMap((x) => [rule(x, b.low), rule(x, b.high)]);
    const [low, high] = isSum ? ends(corners) : [0, 1];
    const pairs = isSum ? a.results * b.results : 5 * (a.results + b.results);
    return checked({
      ...{ low, high, results: min(pairs, high - low + 1), bits: a.bits + b.bits },
      steps: a.steps + b.steps + pairs * step(a.bits, b.bits),
      run: () => (isSum ? combine(rule, a.run(), b.run()) : compare(sign, a.run(), b.run())),
    });
  };

  /** @type {(pool: Pool) => Plan} */
  const planned = (pool) => {
    const [kept, rolls, [least, top]] = [pool.kept, pool.explodes ? 10 : 1, ends(pool.faces)];
    const faces = new Set(pool.faces).size * rolls;
    const dieBits = Math.log2(pool.faces.length) * rolls * (pool.once ? 2 : 1);
    const bits = pool.dice * dieBits;
    const [low, high, values] = pool.success
      ? [0, 1, 2]
      : [min(least, least + (rolls - 1) * top), max(top, rolls * top), faces];
    const few = min(kept, values - 1);
    const results = min(kept * (high - low) + 1, (kept + values - few) ** min(few, 40));
    const passes = pool.plain ? min(values, rolls * (pool.reroll ? 4 : 2)) : values;
    const each = step(bits, dieBits);
    let steps = max(kept - 1, 0) * ((results / 2) * (passes + 1) * each + 5 * values);
    if (kept < pool.dice) steps = faces * (steps / 2 + (kept + 1) * 20 * step(bits, bits / 4));
    else if (pool.plain && kept > 1) steps = kept * (high - low) * (2 * passes + 4) * each;
    steps += 10 * faces + 50 * kept;
    const run = () => rolled(pool);
    return checked({ low: kept * low, high: kept * high, results, bits, steps, run });
  };

  /** @type {(expression: string) => Plan} */
  const parse = (expression) => {
    let parts = 0;
    let rest = expression
      .toLowerCase()
      .replace(/[−–×≤≥]/g, (sign) => ["-", "-", "*", "<=", ">="]["−–×≤≥".indexOf(sign)])
      .replace(/\s+/g, (gap, i, text) =>
        /\d\d/.test(text[i - 1] + text[i + gap.length]) ? " " : "",
      );

    const take = (/** @type {string} */ pattern) => {
      const found = rest.match(`^(${pattern})`)?.[0] ?? "";
      rest = rest.slice(found.length);
      return found;
    };
    const stuck = (/** @type {boolean} */ is) =>
      refuse(is, rest ? "odds_unreadable" : "odds_unfinished", { text: rest.trim().slice(0, 20) });
    const need = (/** @type {string} */ pattern) => {
      const found = take(pattern);
      stuck(!found);
      return found;
    };
    const number = (pattern = "\\d+") => {
      const n = +need(pattern);
      refuse(Math.abs(n) > 1e15);
      return n;
    };
    /** @type {() => Test} */
    const test = () => {
      const [sign, n] = [take(COMPARISON) || "=", number("-?\\d+")];
      return (face) => holds(sign, face, n);
    };

    /** @type {(dice: number) => Plan} */
    const readPool = (dice) => {
      /** @type {Pool} */
      const pool = { dice, kept: dice, faces: [], plain: !take("\\{") };
      if (!pool.plain) {
        do pool.faces.push(number("-?\\d+"));
        while (need("[,}]") === ",");
      } else if (take("f")) pool.faces = [-1, 0, 1];
      else {
        const length = take("%") ? 100 : number();
        refuse(length > 1e5);
        refuse(!length, "odds_no_sides");
        pool.faces = Array.from({ length }, (_, i) => i + 1);
      }
      for (;;) {
        refuse(/^!=(?!=)/.test(rest), "odds_unclear");
        if (!pool.reroll && take("r")) {
          [pool.once, pool.reroll] = [!!take("o"), test()];
          refuse(!pool.once && pool.faces.every(pool.reroll), "odds_endless");
        } else if (!pool.explodes && take("!")) pool.explodes = true;
        else if (pool.lowest === undefined && /^(k|d[hl])/.test(rest)) {
          const [word, n] = [take(".[hl]?"), /^\d/.test(rest) ? number() : 1];
          refuse(n > dice, "odds_too_few");
          [pool.kept, pool.lowest] = [word[0] === "k" ? n : dice - n, /kl|dh/.test(word)];
        } else if (!pool.success && take("cs")) pool.success = test();
        else return planned(pool);
      }
    };

    /** @type {() => Plan} */
    const part = () => {
      refuse(++parts > 100);
      const sign = take("[-+(]");
      if (sign === "(") {
        const roll = comparison();
        need("\\)");
        return roll;
      }
      if (sign) return operation(sign, constant(0), part());
      const n = rest[0] === "d" ? 1 : number();
      return take("d") ? readPool(n) : constant(n);
    };
    /** @type {(signs: string, next: () => Plan) => Plan} */
    const chain = (signs, next) => {
      let roll = next();
      for (let sign = take(signs); sign; sign = take(signs)) roll = operation(sign, roll, next());
      return roll;
    };
    const sum = () => chain("[-+]", () => chain("\\*", part));
    const comparison = () => {
      const [roll, sign] = [sum(), take(COMPARISON)];
      return sign ? operation(sign, roll, sum()) : roll;
    };

    const roll = comparison();
    stuck(!!rest);
    return roll;
  };

  /** @type {(...expressions: string[]) => Plan[]} Throws for a slip, or for too much work in all. */
  const check = (...expressions) => {
    const plans = expressions.map(parse);
    const work = plans.map(({ steps, results, bits }) => steps + results * (100 + bits ** 2 / 1e4));
    refuse(work.reduce((a, b) => a + b, 0) > MOST_STEPS);
    return plans;
  };

  return {
    check,
    /** @type {(expression: string) => Weights} The ways to get each possible result, lowest first. */
    weights: (expression) => new Map(sorted(check(expression)[0].run())),
  };
})();
