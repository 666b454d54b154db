// Dice tables for any die and range. This redraws what templates/exhibits/dice/ draws.
// Only checked whole numbers and escaped words ever reach innerHTML.
"use strict";
{
  /** @typedef {{sides: number, max: number, rolls: number}} Choice */

  const { say, html } = Words;

  /** @type {<T>(length: number, item: (i: number) => T) => T[]} */
  const list = (length, item) => Array.from({ length }, (_, i) => item(i));
  /** @type {(length: number, draw: (i: number) => string) => string} */
  const each = (length, draw) => list(length, draw).join("");
  /** @type {(i: number) => string} */
  const name = (i) =>
    (i > 25 ? name(Math.floor(i / 26) - 1) : "") + (10 + (i % 26)).toString(36).toUpperCase();
  /** @type {(a: bigint, b: bigint) => bigint} */
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  /** @type {(choice: Choice) => string} */
  const title = ({ sides, max }) => say("dice_title", { max, sides });
  /** @type {(position: number, share: number, max: number) => number} 0 stands for "?" */
  const result = (position, share, max) =>
    position < share * max ? Math.floor(position / share) + 1 : 0;
  /** @type {(scope: string, text: string | number) => string} */
  const th = (scope, text) => `<th scope="${scope}">${text}</th>`;

  /** @type {(caption: string, heads: (string | number)[], rows: string, tag?: string) => string} */
  const table = (caption, heads, rows, tag = "table") =>
    `<${tag}><caption>${caption}</caption><thead><tr>${heads.map((h) => th("col", h)).join("")}</tr></thead><tbody>${rows}</tbody></table>`;

  /** @type {(choice: Choice, share: number, first: number, caption: string, corner: string, labels: (string | number)[]) => string} */
  const grid = ({ sides, max }, share, first, caption, corner, labels) => {
    const cell = (/** @type {number} */ position) => {
      const n = result(position, share, max);
      if (n) return `<td class="${n % 2 ? "odd" : "even"}">${n}</td>`;
      return `<td class="again" data-n="${position - share * max + 1}">?</td>`;
    };
    const rows = each(
      labels.length,
      (y) => `<tr>${th("row", labels[y])}${each(sides, (x) => cell(first + y * sides + x))}</tr>`,
    );
    return table(caption, [corner, ...list(sides, (x) => x + 1)], rows);
  };

  /** @type {(choice: Choice, index: number) => string} */
  const tableAt = (choice, index) => {
    const { sides, max, rolls } = choice;
    const earlier = list(
      rolls - 2,
      (i) => `${name(i)} = ${(Math.floor(index / sides ** (rolls - 3 - i)) % sides) + 1}`,
    );
    const caption = earlier.join(", ") || html("dice_title", choice);
    const corner = list(rolls, name).slice(-2).join("\\");
    const labels = rolls > 1 ? list(sides, (y) => y + 1) : ["→"];
    return grid(
      choice,
      Math.floor(sides ** rolls / max),
      index * sides ** 2,
      caption,
      corner,
      labels,
    );
  };

  /** @type {(choice: Choice) => string} */
  const how = ({ sides, max, rolls }) => {
    const names = list(rolls, name);
    const [table, [row, column]] = [names.slice(0, -2).join(", "), names.slice(-2)];
    const values = { sides, max, count: rolls, table, row, column };
    const again = sides ** rolls % max ? ` <b>${html("dice_after_mark")}</b>` : "";
    return html(`dice_how_${Math.min(rolls, 4)}`, values) + again;
  };

  /**
   * Exact if the remainders cycle soon. If not, the fraction is too long to show anyway.
   * @type {(sides: bigint, max: bigint) => bigint[]}
   */
  const optimal = (sides, max) => {
    const seen = new Map();
    let [left, sum, power] = [1n % max, 0n, 1n];
    while (!seen.has(left) && seen.size < 99) {
      seen.set(left, [sum, power]);
      [left, sum, power] = [(left * sides) % max, (sum + left) * sides, power * sides];
    }
    const [sumThen, powerThen] = seen.get(left) ?? [0n, 0n];
    return [sum - sumThen, power - powerThen];
  };

  /** @type {(choice: Choice) => string[]} */
  const facts = (choice) => {
    const [sides, max, rolls] = [choice.sides, choice.max, choice.rolls].map(BigInt);
    const throws = sides ** rolls;
    const left = throws % max;
    /** @type {(a: bigint, b: bigint, scale: bigint) => number} */
    const round = (a, b, scale) => Number((2n * a * scale + b) / (2n * b)) / Number(scale);
    const decimal = (/** @type {number} */ n) => Words.escaped(Words.number(n));
    const mean = (/** @type {bigint[]} */ [a, b]) => {
      const exact = `${a / gcd(a, b)}/${b / gcd(a, b)}`;
      return (
        decimal(round(a, b, 100n)) + (a % b && exact.length < 12 ? ` <small>${exact}</small>` : "")
      );
    };
    const odds = left ? ` <small>${html("dice_odds", { left, throws })}</small>` : "";
    const chance = html("percent", { number: decimal(round(100n * left, throws, 10n)) }) + odds;
    return [chance, mean([rolls * throws, throws - left]), mean(optimal(sides, max))];
  };

  /** @type {(choice: Choice) => string} */
  const thrifty = (choice) => {
    const { sides, max, rolls } = choice;
    /** @type {number[]} */
    const holds = [];
    for (
      let n = sides ** rolls % max;
      n > 1 && !holds.includes(n) && holds.length < 24;
      n = (n * sides) % max
    )
      holds.push(n);
    if (!holds.length) return "";
    const small = holds.reduce((a, b) => a + b) * sides <= 200;
    const steps = each(holds.length, (i) => {
      const [share, left] = [Math.floor((holds[i] * sides) / max), (holds[i] * sides) % max];
      const then = holds.indexOf(left) + 1;
      if (!small)
        return `<tr>${th("row", i + 1)}<td>${share * max}</td><td>${share || "–"}</td><td>${then || (left ? html("dice_next_again") : "–")}</td></tr>`;
      const caption = !left ? "dice_step_number" : then ? "dice_step_then" : "dice_step_last";
      return grid(
        choice,
        share,
        0,
        html(caption, { step: i + 1, next: then }),
        html("dice_step_roll"),
        list(holds[i], (y) => `?<sub>${y + 1}</sub>`),
      );
    });
    const intro = `<summary>${html("dice_thrifty")}</summary><p>${html("dice_thrifty_intro")}</p>`;
    if (small)
      return `${intro}<div class="scroll" tabindex="0" role="group" aria-label="${html("dice_steps")}">${steps}</div>`;
    const formula = `<b>${html("dice_formula", { sides })}</b>`;
    const rule = `<p>${html("dice_thrifty_rule", { formula })}</p>`;
    return (
      intro +
      rule +
      table(
        html("dice_steps"),
        ["dice_step", "dice_limit", "dice_divisor", "dice_next_step"].map((key) => html(key)),
        steps,
        'table class="dice-steps"',
      )
    );
  };

  /** @type {(root: HTMLElement, place: number) => void} */
  const setUp = (root, place) => {
    const $ = (/** @type {string} */ css) => /** @type {HTMLElement} */ (root.querySelector(css));
    const [box, faces, status] = [".dice-tables", ".dice-faces", ".dice-pad .status"].map($);
    const inputs = [...root.querySelectorAll("input")];
    const [max, sides] = inputs;
    const built = {
      sides: Number(root.dataset.sides),
      max: Number(root.dataset.max),
      rolls: Number(root.dataset.rolls),
    };
    if (built.sides > Number(sides.max)) return;
    // On a gallery's page, the heading describes this figure.
    const heading = root.closest(".prose") ? null : document.querySelector("h1");
    const [builtHeading, builtTitle] = [heading?.textContent ?? "", document.title];
    const downloads = root.parentElement?.querySelector(".downloads");
    const key = (/** @type {HTMLInputElement} */ input) => input.name + (place ? place + 1 : "");
    let choice = built;
    /** @type {number[]} */
    let thrown = [];

    // Past 20,000 cells, only the table that the rolls lead to is drawn.
    const isWhole = () => choice.sides ** choice.rolls <= 20000;

    const light = () => {
      const { sides, max, rolls } = choice;
      const position = list(rolls, (i) => thrown[i] ?? 0).reduce((sum, roll) => sum * sides + roll);
      const index = Math.floor(position / sides ** 2);
      if (!isWhole())
        box.innerHTML = sides ** 2 > 20000 ? html("dice_too_large") : tableAt(choice, index);
      for (const cell of box.querySelectorAll(".lit")) cell.classList.remove("lit", "hit");
      const found = box.querySelectorAll("table")[isWhole() ? index : 0];
      const toGo = rolls - thrown.length;
      const row = found?.rows[rolls > 1 ? (Math.floor(position / sides) % sides) + 1 : 1];
      const x = (position % sides) + 1;
      if (found && thrown.length) {
        const cells = toGo > 1 ? [] : [...row.cells];
        if (!toGo) cells.push(...[...found.rows].map((tr) => tr.cells[x]));
        if (rolls > 2 && toGo < 3) found.caption?.classList.add("lit");
        for (const cell of cells) cell.classList.add("lit");
        if (!toGo) row.cells[x].classList.add("hit");
        const [frame, whole, cell] = [box, found, row.cells[x]].map((e) =>
          e.getBoundingClientRect(),
        );
        const top =
          toGo > 1 || whole.height < frame.height ? whole.top : cell.top - frame.height / 2;
        box.scrollBy(cell.left - frame.left - frame.width / 2, top - frame.top);
      }
      const n = result(position, Math.floor(sides ** rolls / max), max);
      const said = thrown.map((roll) => roll + 1).join(", ");
      const soFar = said && `${say("dice_rolled", { rolls: said })} `;
      const outcome = n ? `<b>${n}</b>` : `? <strong>${html("dice_again")}</strong>`;
      if (toGo) status.textContent = soFar + say("dice_tap", { name: name(thrown.length) });
      else status.innerHTML = html("dice_gives", { rolls: said, result: outcome });
    };

    const makeFaces = () => {
      faces.innerHTML = each(
        choice.sides,
        (i) => `<button type="button" value="${i}">${i + 1}</button>`,
      );
      thrown = [];
      light();
    };

    const choose = () => {
      const bad = inputs.find((input) => !input.value || !input.validity.valid);
      $(".status").textContent = bad
        ? say(bad === max ? "dice_faulty_range" : "dice_faulty_die", {
            low: bad.min,
            high: Words.number(bad.max),
          })
        : "";
      if (bad) return;
      choice = { sides: sides.valueAsNumber, max: max.valueAsNumber, rolls: 1 };
      while (choice.sides ** choice.rolls < choice.max) choice.rolls++;
      const isBuilt = choice.sides === built.sides && choice.max === built.max;
      if (isBuilt) choice = built;
      root.style.setProperty("--sides", `${choice.sides}`);
      $(".dice-how").innerHTML = how(choice);
      if (isWhole())
        box.innerHTML = each(choice.sides ** Math.max(choice.rolls - 2, 0), (i) =>
          tableAt(choice, i),
        );
      for (const [i, fact] of facts(choice).entries())
        root.querySelectorAll("dd")[i].innerHTML = fact;
      $("details").innerHTML = thrifty(choice);
      $("details").hidden = !$("details").innerHTML;
      makeFaces();
      downloads?.toggleAttribute("hidden", !isBuilt);
      if (heading) {
        heading.textContent = isBuilt ? builtHeading : title(choice);
        document.title = builtTitle.replace(builtHeading, heading.textContent);
      }
      const url = new URL(location.href);
      for (const input of inputs) {
        if (isBuilt) url.searchParams.delete(key(input));
        else url.searchParams.set(key(input), input.value);
      }
      history.replaceState(null, "", url);
    };

    $(".dice-pad").addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      if (target.name === "undo") thrown.pop();
      else if (thrown.length === choice.rolls) thrown = [];
      if (target.value) thrown.push(Number(target.value));
      while (target.name === "roll" && thrown.length < choice.rolls)
        thrown.push(Math.floor(Math.random() * choice.sides));
      light();
      if (thrown.length === choice.rolls) $(".dice-play").scrollIntoView({ block: "nearest" });
    });
    $(".dice-choice").addEventListener("input", choose);
    $(".dice-choice").hidden = $(".dice-pad").hidden = false;
    makeFaces();
    const asked = new URLSearchParams(location.search);
    for (const input of inputs)
      input.value = asked.get(key(input)) ?? `${root.dataset[input.name]}`;
    if (inputs.some((input) => asked.has(key(input)))) choose();
  };

  for (const [place, root] of document.querySelectorAll("div.dice").entries())
    setUp(/** @type {HTMLElement} */ (root), place);
}
