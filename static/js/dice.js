// Dice tables for any die and range. This redraws what templates/exhibits/dice/ draws.
// Only checked whole numbers ever reach innerHTML.
"use strict";
{
  /** @typedef {{sides: number, max: number, rolls: number}} Choice */

  /** @type {<T>(length: number, item: (i: number) => T) => T[]} */
  const list = (length, item) => Array.from({ length }, (_, i) => item(i));
  /** @type {(length: number, html: (i: number) => string) => string} */
  const each = (length, html) => list(length, html).join("");
  /** @type {(i: number) => string} */
  const name = (i) =>
    (i > 25 ? name(Math.floor(i / 26) - 1) : "") + (10 + (i % 26)).toString(36).toUpperCase();
  /** @type {(a: bigint, b: bigint) => bigint} */
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  /** @type {(choice: Choice) => string} */
  const title = ({ sides, max }) => `1 to ${max} with a d${sides}`;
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
    const caption = earlier.join(", ") || title(choice);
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
    const earlier = `${list(rolls - 2, name).join(", ")} pick${rolls === 3 ? "s" : ""} the table, `;
    const ways = [
      `Roll the d${sides} once, and read the result under your roll.`,
      `Roll the d${sides} twice: A picks the row and B the column.`,
      `For 1 to ${max}, make ${rolls} rolls of the d${sides}: ${earlier}${name(rolls - 2)} the row and ${name(rolls - 1)} the column.`,
    ];
    const again = sides ** rolls % max ? " <b>After a ?, roll all again.</b>" : "";
    return ways[Math.min(rolls, 3) - 1] + again;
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
    const mean = (/** @type {bigint[]} */ [a, b]) => {
      const exact = `${a / gcd(a, b)}/${b / gcd(a, b)}`;
      return round(a, b, 100n) + (a % b && exact.length < 12 ? ` <small>${exact}</small>` : "");
    };
    const chance = `${round(100n * left, throws, 10n)}%${left ? ` <small>${left} in ${throws}</small>` : ""}`;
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
        return `<tr>${th("row", i + 1)}<td>${share * max}</td><td>${share || "–"}</td><td>${then || (left ? "roll all again" : "–")}</td></tr>`;
      const after = left ? `. After a ?, ${then ? `go to step ${then}` : "roll all again"}` : "";
      return grid(
        choice,
        share,
        0,
        `Step ${i + 1}${after}`,
        "Roll",
        list(holds[i], (y) => `?<sub>${y + 1}</sub>`),
      );
    });
    const intro = `<summary>Save rolls: the thrifty way</summary><p>Each ? now has a small number. Instead of rolling all again, hold that number, go to step 1 and roll once.</p>`;
    if (small)
      return `${intro}<div class="scroll" tabindex="0" role="group" aria-label="Thrifty steps">${steps}</div>`;
    const rule = `<p>Work out <b>${sides} × (number held − 1) + roll</b>. If that is within the step’s limit, divide it and round up to get your result. If not, subtract the limit, hold what is left, and roll again at the next step.</p>`;
    return (
      intro +
      rule +
      table(
        "Thrifty steps",
        ["Step", "Limit", "Divide by", "Next step"],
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
        box.innerHTML =
          sides ** 2 > 20000
            ? "Too large to draw, but you can still tap your rolls."
            : tableAt(choice, index);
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
      if (toGo)
        status.textContent = `${said && `Rolled ${said}. `}Tap roll ${name(thrown.length)}.`;
      else
        status.innerHTML = `${said} gives ${n ? `<b>${n}</b>` : "? <strong>Roll all again</strong>"}`;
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
        ? `The ${bad === max ? "range" : "die"} needs a whole number from ${bad.min} to ${Number(bad.max).toLocaleString("en")}.`
        : "";
      if (bad) return;
      choice = { sides: sides.valueAsNumber, max: max.valueAsNumber, rolls: 1 };
      while (choice.sides ** choice.rolls < choice.max) choice.rolls++;
      const isBuilt = title(choice) === title(built);
      if (isBuilt) choice = built;
      root.style.setProperty("--sides", `${choice.sides}`);
      $(".dice-how").innerHTML = how(choice);
      if (isWhole())
        box.innerHTML = each(choice.sides ** Math.max(choice.rolls - 2, 0), (i) =>
          tableAt(choice, i),
        );
      for (const [i, html] of facts(choice).entries())
        root.querySelectorAll("dd")[i].innerHTML = html;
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
