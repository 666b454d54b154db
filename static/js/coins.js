// Lucky Winner against the computer. The strategies are those of generator/puzzles/coins.py.
"use strict";
{
  /** @typedef {"left" | "right"} End */
  /** @typedef {"you" | "computer"} Side */

  /**
   * How far ahead the player to move finishes after taking each end, if both then play perfectly.
   * @param {number[]} row
   * @returns {Record<End, number>}
   */
  const leads = (row) => {
    const lead = new Float64Array(row.length + 1);
    for (let n = 1; n < row.length; n++) {
      for (let i = 0; i + n <= row.length; i++) {
        lead[i] = Math.max(row[i] - lead[i + 1], row[i + n - 1] - lead[i]);
      }
    }
    return { left: row[0] - lead[1], right: row[row.length - 1] - lead[0] };
  };

  /** @param {Record<End, number>} worth @returns {End} */
  const better = (worth) => (worth.left > worth.right ? "left" : "right");
  /** @param {number} amount */
  const pence = (amount) => Words.say("coins_pence", { count: amount });
  /** @param {number} lead */
  const outcome = (lead) => (lead > 0 ? "win" : lead < 0 ? "lose" : "draw");
  /** @param {HTMLElement} coin */
  const value = (coin) => Number(coin.dataset.pence);

  /** @param {Element} root */
  const setUp = (root) => {
    /** @param {string} selector */
    const part = (selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
    /** @param {string} name */
    const setting = (name) => /** @type {HTMLSelectElement} */ (part(`[name=${name}]`)).value;
    const board = part(".coins-row");
    const status = part(".status");
    const coins = [...board.querySelectorAll("li")];
    const remaining = () => coins.filter((coin) => !coin.dataset.owner);
    /** @param {End} end */
    const at = (end) => /** @type {HTMLElement} */ (remaining().at(end === "left" ? 0 : -1));
    /** @param {Side} side */
    const total = (side) =>
      coins.reduce((sum, coin) => sum + (coin.dataset.owner === side ? value(coin) : 0), 0);

    /** @param {Side} side @param {End} end */
    const take = (side, end) => {
      const coin = at(end);
      coin.dataset.owner = side;
      coin.dataset.label = Words.say(`coins_owner_${side}`);
      return `${Words.say(`coins_took_${side}`, { coin: coin.textContent ?? "" })} `;
    };

    const reply = () => {
      const row = remaining().map(value);
      if (!row.length) return "";
      const ends = { left: row[0], right: row[row.length - 1] };
      return take("computer", better(setting("computer") === "perfect" ? leads(row) : ends));
    };

    /** @param {string} news What has happened since the reader last had a choice. */
    const show = (news) => {
      const last = remaining().length === 1 ? take("you", "right") : "";
      const [you, computer, over] = [total("you"), total("computer"), !remaining().length];
      for (const coin of coins) {
        delete coin.dataset.end;
        delete coin.dataset.hinted;
      }
      for (const end of /** @type {End[]} */ (["left", "right"])) {
        if (!over) at(end).dataset.end = end;
      }
      // A disabled button would drop the keyboard's focus as the game ends.
      for (const button of root.querySelectorAll("[data-take], [data-hint]")) {
        button.setAttribute("aria-disabled", String(over));
      }
      part(".you dd").textContent = pence(you);
      part(".computer dd").textContent = pence(computer);
      const [high, low] = [Math.max(you, computer), Math.min(you, computer)].map(pence);
      const next = over ? `coins_end_${outcome(you - computer)}` : "coins_your_turn";
      status.textContent = news + last + Words.say(next, { high, low });
    };

    const restart = () => {
      for (const coin of coins) delete coin.dataset.owner;
      show(setting("first") === "computer" ? reply() : "");
    };

    const hint = () => {
      const worth = leads(remaining().map(value));
      const end = better(worth);
      const lead = total("you") - total("computer") + worth[end];
      const advice = Words.say(`coins_advice_${worth.left === worth.right ? "either" : end}`);
      const amount = pence(Math.abs(lead));
      at(end).dataset.hinted = "";
      status.textContent = Words.say(`coins_outlook_${outcome(lead)}`, { advice, amount });
    };

    const shuffle = () => {
      for (let i = coins.length - 1; i > 0; i--) {
        const j = Math.floor(Math.random() * (i + 1));
        [coins[i], coins[j]] = [coins[j], coins[i]];
      }
      board.append(...coins);
      restart();
    };

    root.addEventListener("click", ({ target }) => {
      const { dataset } = /** @type {HTMLElement} */ (target);
      const end = /** @type {End | undefined} */ (dataset.take ?? dataset.end);
      if ("restart" in dataset) restart();
      else if ("shuffle" in dataset) shuffle();
      else if (!remaining().length) return;
      else if ("hint" in dataset) hint();
      else if (end) show(take("you", end) + reply());
    });
    root.addEventListener("change", restart);
    restart();
    part(".coins-play").hidden = false;
  };

  document.querySelectorAll(".coins").forEach(setUp);
}
