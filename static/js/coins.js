// Lucky Winner against the computer. The strategies are those of generator/puzzles/coins.py, and
// the tables those of templates/exhibits/coins.html.
"use strict";
{
  /** @typedef {"left" | "right"} End */
  /** @typedef {"you" | "computer"} Side */
  /** @typedef {(from: number, to: number) => End} Strategy For the coins from `from` up to `to`. */
  /** @typedef {ReturnType<typeof analyse>} Analysis */

  const { say, html } = Words;
  const PRIME = 2 ** 31 - 1;

  /** @param {number} amount */
  const pence = (amount) => say("coins_pence", { count: amount });
  /** @param {number} lead */
  const outcome = (lead) => (lead > 0 ? "win" : lead < 0 ? "lose" : "draw");
  /** @param {HTMLElement} coin */
  const value = (coin) => Number(coin.dataset.pence);
  /** @param {Record<End, number>} worth @returns {End} */
  const better = (worth) => (worth.left > worth.right ? "left" : "right");

  /** @type {(coins: HTMLElement[], seed: number) => HTMLElement[]} A seed always gives one order. */
  const shuffled = ([...coins], seed) => {
    for (let [i, random] = [coins.length - 1, seed]; i > 0; i--) {
      random = (random * 48271) % PRIME;
      const j = Math.floor((random / PRIME) * (i + 1));
      [coins[i], coins[j]] = [coins[j], coins[i]];
    }
    return coins;
  };

  /**
   * A number for every span of a row, by its length and then its start.
   * @param {number[]} row
   * @param {(left: number, right: number, afterLeft: number, afterRight: number, n: number) => number} score
   */
  const spans = (row, score) => {
    const table = [new Float64Array(row.length + 1)];
    for (let n = 1; n <= row.length; n++) {
      const shorter = table[n - 1];
      table.push(
        shorter.slice(1).map((after, i) => score(row[i], row[i + n - 1], after, shorter[i], n)),
      );
    }
    return table;
  };

  /** @param {HTMLElement[]} coins */
  const analyse = (coins) => {
    const [row, labels] = [coins.map(value), coins.map((coin) => coin.textContent ?? "")];
    // For each span: the lead of the player to move, and the second player's most against greed.
    const leads = spans(row, (a, b, afterA, afterB) => Math.max(a - afterA, b - afterB));
    const hauls = spans(row, (a, b, afterA, afterB, n) =>
      (row.length - n) % 2 ? Math.max(a + afterA, b + afterB) : a > b ? afterA : afterB,
    );
    /** @type {(table: Float64Array[], sign: number) => (from: number, to: number) => Record<End, number>} */
    const ends = (table, sign) => (from, to) => ({
      left: row[from] + sign * table[to - from - 1][from + 1],
      right: row[to - 1] + sign * table[to - from - 1][from],
    });
    /** How far ahead the player to move finishes after taking each end, if both then play perfectly. */
    const worth = ends(leads, -1);
    /** @type {Record<string, Strategy>} */
    const strategies = {
      greedy: (from, to) => better({ left: row[from], right: row[to - 1] }),
      perfect: (from, to) => better(worth(from, to)),
      againstGreed: (from, to) => better(ends(hauls, 1)(from, to)),
    };

    /** @param {Strategy[]} players */
    const play = (...players) => {
      const totals = [0, 0];
      let [from, to] = [0, row.length];
      const moves = row.map((_, turn) => {
        const [end, span] = [players[turn % 2](from, to), [from, to]];
        const cost = (leads[to - from][from] - worth(from, to)[end]) / 2;
        const position = end === "left" ? from++ : --to;
        totals[turn % 2] += row[position];
        const player = turn % 2 ? "second" : "first";
        const [coin, total] = [labels[position], totals[turn % 2]];
        return { turn: turn + 1, player, end, position, span, coin, total, cost };
      });
      return { totals, moves };
    };
    const { greedy, perfect, againstGreed } = strategies;
    const games = [play(perfect, perfect), play(greedy, againstGreed)];
    const mistake = games[1].moves.find((move) => move.player === "first" && move.cost);
    return { coins, row, labels, worth, strategies, games, mistake };
  };

  /** @type {(move: Analysis["games"][0]["moves"][0], labels: string[]) => string} */
  const moveMarkup = ({ player, end, position, span, coin, total, cost }, labels) => {
    const money = (/** @type {number} */ count) => html("coins_pence", { count });
    let took = html(`coins_from_${end}`, { coin });
    if (labels.length <= 10) {
      const drawn = labels.map((label, i) => {
        const [x, taken] = [28 * i + 14, i === position];
        const fit = label.length > 3 ? ' textLength="23" lengthAdjust="spacingAndGlyphs"' : "";
        return `<g${taken ? ' class="took"' : ""}><circle cx="${x}" cy="14" r="13" opacity="${taken ? ".35" : ".1"}"/><text x="${x}" y="18"${fit}>${label}</text></g>`;
      });
      const width = 28 * labels.length;
      took = `<svg role="img" aria-label="${took}" viewBox="0 0 ${width} 28" width="${width}" height="28" font-size="12" text-anchor="middle" fill="currentColor">${drawn.slice(...span).join("")}</svg>`;
    }
    if (cost && player === "first")
      took += ` <span class="slip">${html("coins_slip", { amount: money(cost) })}</span>`;
    return `<tr class="${player}"><th scope="row">${html(`coins_player_${player}`)}</th><td>${took}</td><td>${money(total)}</td></tr>`;
  };

  /**
   * The downloads, as generator/exhibits/coins.py writes them. They are in English on any site.
   * @type {(analysis: Analysis, range: number[]) => Files}
   */
  const files = ({ row, labels, games, mistake = null }, range) => {
    const titles = ["Perfect play", "Greedy opener, best reply"];
    const shown = games.map(({ moves }) => moves.slice(...range));
    const [[first, second], [greedy_first, greedy_second]] = games.map(({ totals }) => totals);
    const [count, [moves, greedy_moves]] = [row.length, shown];
    const columns = /** @type {const} */ (["turn", "player", "end", "coin", "total", "cost"]);
    const told = (/** @type {number} */ i) => [
      `\n${titles[i]}: ${games[i].totals.join("p to ")}p`,
      ...shown[i].map(({ turn, player, coin, end, cost }) => {
        const slip = cost && player === "first" ? `, giving away ${cost}p` : "";
        return `${`${turn}`.padStart(4)}. ${player.padEnd(6)} takes ${coin} from the ${end}${slip}`;
      }),
      ...(moves.length < count ? [`(${moves.length} of ${count} moves)`] : []),
    ];
    const data = {
      row,
      labels,
      count,
      first,
      second,
      greedy_first,
      greedy_second,
      mistake,
      moves,
      greedy_moves,
    };
    return {
      name: `coins-${row.slice(0, 12).join("-")}`,
      json: () => `${JSON.stringify(data)}\n`,
      txt: () => `${[`Coins: ${labels.join(", ")}`, ...told(0), ...told(1)].join("\n")}\n`,
      csv: () =>
        FigureState.csv([
          ["game", ...columns],
          ...shown.flatMap((list, i) =>
            list.map((move) => [titles[i], ...columns.map((c) => move[c])]),
          ),
        ]),
    };
  };

  /** @param {HTMLElement} root */
  const setUp = (root) => {
    /** @param {string} selector */
    const part = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
    const [board, status] = [part(".coins-row"), part(".status")];
    const built = [...board.querySelectorAll("li")];
    const tables = [...root.querySelectorAll("table")];
    const skipped = Number(root.dataset.start ?? 1) - 1;
    /** The moves that the tables show, as the arguments of `slice`. */
    const range = [skipped, skipped + tables[0].tBodies[0].rows.length];
    const seed = Object.assign(document.createElement("input"), {
      type: "hidden",
      name: "shuffle",
    });
    /** @type {{seed: string, analysis: Analysis} | undefined} It is slow to make for a long row. */
    let known;
    let drawn = "";
    /** The game as it stands: the reader's choices, the coins left, and the reader's lead. */
    let game = { choices: "", from: 0, to: 0, lead: 0 };

    /** @param {Analysis} analysis */
    const drawRow = ({ coins, labels, games, mistake }) => {
      board.append(...coins);
      for (const [i, { totals, moves }] of games.entries()) {
        const [ours, theirs] = totals.map(pence);
        const verb = { win: "wins", lose: "loses", draw: "draws" }[outcome(totals[0] - totals[1])];
        tables[i].caption?.lastChild?.replaceWith(
          ` ${say(`coins_opener_${verb}`, { ours, theirs })}`,
        );
        const rows = moves.slice(...range).map((move) => moveMarkup(move, labels));
        tables[i].tBodies[0].innerHTML = rows.join("");
      }
      const [count, shown] = [coins.length, range[1] - skipped];
      const extent = { count, shown: Words.number(shown), first: Words.number(skipped + 1) };
      const verdict = mistake
        ? say("coins_mistake", {
            move: Words.number(mistake.turn),
            coin: mistake.coin,
            amount: pence(mistake.cost),
          })
        : say("coins_no_mistake");
      const some =
        shown < count ? `${say(shown ? "coins_shown_from" : "coins_shown", extent)} ` : "";
      part(".coins-games + .caption").textContent = some + verdict;
    };

    /**
     * Play the game through from its start.
     * @type {(analysis: Analysis, choices: string) => void} Each choice is "l" or "r".
     */
    const drawGame = ({ coins, row, labels, strategies }, choices) => {
      const { computer, first } = state.settings;
      const totals = { you: 0, computer: 0 };
      let [from, to, used, news] = [0, row.length, 0, ""];
      for (const { dataset } of coins)
        for (const key of ["owner", "end", "hinted"]) delete dataset[key];
      /** @type {(side: Side, end: End) => void} */
      const take = (side, end) => {
        const i = end === "left" ? from++ : --to;
        Object.assign(coins[i].dataset, { owner: side, label: say(`coins_owner_${side}`) });
        totals[side] += row[i];
        news += `${say(`coins_took_${side}`, { coin: labels[i] })} `;
      };
      const reply = () => from < to && take("computer", strategies[computer](from, to));
      if (first === "computer") reply();
      while (to - from > 1 && used < choices.length) {
        news = "";
        take("you", choices[used++] === "l" ? "left" : "right");
        reply();
      }
      if (to - from === 1) take("you", "right");
      game = { choices, from, to, lead: totals.you - totals.computer };

      const over = from === to;
      if (!over) [coins[from].dataset.end, coins[to - 1].dataset.end] = ["left", "right"];
      // A disabled button would drop the keyboard's focus as the game ends.
      for (const button of root.querySelectorAll("[data-take], [data-hint]")) {
        button.setAttribute("aria-disabled", String(over));
      }
      part(".you dd").textContent = pence(totals.you);
      part(".computer dd").textContent = pence(totals.computer);
      const [low, high] = Object.values(totals)
        .sort((a, b) => a - b)
        .map(pence);
      const next = over ? `coins_end_${outcome(game.lead)}` : "coins_your_turn";
      status.textContent = news + say(next, { high, low });
    };

    /** @type {FigureState<Analysis>} */
    const state = new FigureState(root, {
      name: "coins",
      fields: [...root.querySelectorAll("select"), seed],
      results: ".scroll, .facts, [data-take], [data-hint], .coins-games, .coins-games + .caption",
      read: ({ computer, first, shuffle }) => {
        if (!computer) FigureState.refuse("computer", say("coins_faulty"));
        if (!first) FigureState.refuse("first", say("coins_faulty"));
        if (!/^\d{0,10}$/.test(shuffle)) FigureState.refuse("shuffle", say("coins_faulty"));
        if (known?.seed !== shuffle)
          known = {
            seed: shuffle,
            analysis: analyse(shuffle ? shuffled(built, Number(shuffle)) : built),
          };
        return known.analysis;
      },
      draw: (analysis, progress) => {
        if (drawn !== seed.value) drawRow(analysis);
        drawn = seed.value;
        drawGame(analysis, typeof progress === "string" ? progress : "");
      },
      files: (analysis) => files(analysis, range),
    });

    /** @param {Analysis} analysis */
    const hint = ({ coins, worth }) => {
      const ends = worth(game.from, game.to);
      const end = better(ends);
      const lead = game.lead + ends[end];
      const advice = say(`coins_advice_${ends.left === ends.right ? "either" : end}`);
      coins[end === "left" ? game.from : game.to - 1].dataset.hinted = "";
      status.textContent = say(`coins_outlook_${outcome(lead)}`, {
        advice,
        amount: pence(Math.abs(lead)),
      });
    };

    /** @param {Record<string, string>} [settings] */
    const restart = (settings) => {
      state.set({ ...(state.model ? {} : state.built), ...settings });
      state.keep(undefined);
    };

    root.addEventListener("click", ({ target }) => {
      const { dataset } = /** @type {HTMLElement} */ (target);
      const end = dataset.take ?? dataset.end;
      if ("restart" in dataset) restart();
      else if ("shuffle" in dataset) restart({ shuffle: `${Math.floor(Math.random() * PRIME)}` });
      else if (!state.model || game.from === game.to) return;
      else if ("hint" in dataset) hint(state.model);
      else if (end) state.keep(game.choices + end[0]);
    });
    root.addEventListener("change", () => state.keep(undefined));
    state.start();
    part(".coins-play").hidden = false;
  };

  for (const root of document.querySelectorAll(".coins")) setUp(/** @type {HTMLElement} */ (root));
}
