// Write any Cistercian numeral, or read one and be marked. Python supplies every stroke.
"use strict";
{
  /** @typedef {{stem: string, paths: string[][], ascii: string[][]}} Key By place, then digit. */

  const PLACES = ["units", "tens", "hundreds", "thousands"];

  /** @param {number} number */
  const digits = (number) => PLACES.map((_, place) => Math.floor(number / 10 ** place) % 10);

  /**
   * The bare stem, overlaid with whatever each digit adds to it.
   * @param {Key} key
   * @param {number} number
   */
  const ascii = (key, number) => {
    const layers = digits(number).map((digit, place) => key.ascii[place][digit]);
    return [...key.ascii[0][0]]
      .map((bare, i) => layers.find((layer) => layer[i] !== bare)?.[i] ?? bare)
      .join("");
  };

  /**
   * @param {HTMLDetailsElement} panel
   */
  const setUp = (panel) => {
    const $ = (/** @type {string} */ css) => /** @type {HTMLElement} */ (panel.querySelector(css));
    const named = (/** @type {string} */ name) => $(`[name=${name}]`);
    const [field, upright] = panel.querySelectorAll("input");
    const [slate, status] = [$(".cistercian-slate"), $(".status")];
    /** @type {{horizontal: Key, vertical: Key}} */
    const keys = JSON.parse($("script").textContent ?? "");
    slate.append(/** @type {HTMLTemplateElement} */ ($("template")).content);
    const [svg, art] = slate.children;
    let shown = 0;
    let testing = false;

    const draw = () => {
      const key = upright.checked ? keys.vertical : keys.horizontal;
      const paths = [...digits(shown).map((digit, place) => key.paths[place][digit]), key.stem];
      for (const [i, path] of svg.querySelectorAll("path").entries())
        path.setAttribute("d", paths[i]);
      svg.setAttribute("viewBox", `-.3 -.3 ${upright.checked ? "2.6 3.6" : "3.6 2.6"}`);
      $("title").textContent = testing
        ? Words.say("cistercian_to_read")
        : Words.say("cistercian_numeral", { number: shown });
      slate.classList.toggle("flat", !upright.checked);
      art.textContent = ascii(key, shown);
      named("check").hidden = named("reveal").hidden = !testing;
      named("quiz").hidden = testing;
      $("label span").textContent = testing
        ? Words.say("cistercian_reading")
        : Words.say("number_label");
    };

    /** The number in the field, or null after saying what is wrong with it. */
    const typed = () => {
      if (/^0*[0-9]{1,4}$/.test(field.value.trim())) return Number(field.value);
      status.textContent = Words.say("cistercian_faulty");
      return null;
    };

    const sum = () => {
      const parts = digits(shown)
        .map((digit, place) => digit * 10 ** place)
        .filter(Boolean);
      return parts.length > 1 ? `${parts.reverse().join(" + ")} = ${shown}` : `${shown}`;
    };

    const write = () => {
      const number = typed();
      if (number === null) return;
      shown = number;
      status.textContent = sum();
      draw();
    };

    /** @param {string} verdict The key of a word. */
    const finish = (verdict) => {
      testing = false;
      field.value = `${shown}`;
      status.textContent = Words.say(verdict, { sum: sum() });
      draw();
      named("quiz").focus();
    };

    field.addEventListener("input", () => testing || write());
    upright.addEventListener("change", draw);

    named("quiz").addEventListener("click", () => {
      testing = true;
      shown = 1 + Math.floor(Math.random() * 9999);
      field.value = "";
      status.textContent = Words.say("cistercian_question");
      draw();
      field.focus();
    });

    $("form").addEventListener("submit", (event) => {
      event.preventDefault();
      const reading = typed();
      if (!testing || reading === null) return;
      const wrong = PLACES.filter((_, place) => digits(reading)[place] !== digits(shown)[place]);
      if (!wrong.length) return finish("cistercian_right");
      const names = wrong.map((place) => Words.say(`place_${place}`));
      const [first, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
      const places = first ? Words.say("list_and", { first, last }) : last;
      status.textContent = Words.say("cistercian_wrong", { places });
    });

    named("reveal").addEventListener("click", () => finish("cistercian_it_is"));

    named("copy").addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(`${art.textContent}\n`);
        status.textContent = Words.say("cistercian_copied");
      } catch {
        getSelection()?.selectAllChildren(art);
        status.textContent = Words.say("cistercian_selected");
      }
    });

    named("save").addEventListener("click", () => {
      const link = document.createElement("a");
      link.href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
      link.download = testing ? "cistercian.svg" : `cistercian-${shown}.svg`;
      link.click();
    });

    write();
    panel.hidden = false;
  };

  /** @type {NodeListOf<HTMLDetailsElement>} */
  const panels = document.querySelectorAll(".cistercian > details");
  panels.forEach(setUp);
  if (panels.length) panels[0].open = true;
}
