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

  /** @param {number} number */
  const sum = (number) => {
    const parts = digits(number)
      .map((digit, place) => digit * 10 ** place)
      .filter(Boolean);
    return parts.length > 1 ? `${parts.reverse().join(" + ")} = ${number}` : `${number}`;
  };

  /** @param {unknown} text */
  const parse = (text) => {
    const bare = NumberBox.bare(`${text}`);
    return /^0*[0-9]{1,4}$/.test(bare) ? Number(bare) : undefined;
  };

  /** @param {string} text */
  const fault = (text) => NumberBox.why(Words.say("cistercian_faulty"), text);

  /** @param {Element} svg */
  const standalone = (svg) => new XMLSerializer().serializeToString(svg);

  /** While a question is shown, the files that were built don't hold what the reader sees.
   * @extends {FigureState<number>} */
  class Slate extends FigureState {
    get isBuilt() {
      return super.isBuilt && this.progress === undefined;
    }
  }

  /** @param {HTMLDetailsElement} panel */
  const setUp = (panel) => {
    const $ = (/** @type {string} */ css) => /** @type {HTMLElement} */ (panel.querySelector(css));
    const named = (/** @type {string} */ name) => $(`[name=${name}]`);
    const [field, upright] = panel.querySelectorAll("input");
    const [slate, status, writing] = [$(".cistercian-slate"), $(".status"), $("label")];
    /** @type {{horizontal: Key, vertical: Key}} */
    const keys = JSON.parse($("script").textContent ?? "");
    slate.append(/** @type {HTMLTemplateElement} */ ($("template")).content);
    const [svg, art] = slate.children;
    const reading = document.createElement("label");
    const answer = Object.assign(/** @type {HTMLInputElement} */ (field.cloneNode()), {
      name: "reading",
      value: "",
    });
    reading.append(Words.say("cistercian_reading"), answer);
    writing.after(reading);
    /** @type {number | undefined} The numeral that the reader is asked to read, if any. */
    let asked;

    const key = () => (upright.checked ? keys.vertical : keys.horizontal);

    /** @type {(picture: Element, number: number, title?: string) => Element} */
    const paint = (picture, number, title = Words.say("cistercian_numeral", { number })) => {
      const paths = [
        ...digits(number).map((digit, place) => key().paths[place][digit]),
        key().stem,
      ];
      for (const [i, path] of picture.querySelectorAll("path").entries())
        path.setAttribute("d", paths[i]);
      picture.setAttribute("viewBox", `-.3 -.3 ${upright.checked ? "2.6 3.6" : "3.6 2.6"}`);
      picture.querySelector("title")?.replaceChildren(title);
      return picture;
    };

    const state = new Slate(panel, {
      name: "cistercian-panel",
      prefix: "cistercian.",
      fields: [field, upright],
      results: ".cistercian-slate, [name=quiz], [name=copy], [name=save]",
      read: ({ number }) => parse(number) ?? FigureState.refuse("number", fault(number)),
      draw: (number, progress) => {
        asked = parse(progress);
        const testing = asked !== undefined;
        paint(svg, asked ?? number, testing ? Words.say("cistercian_to_read") : undefined);
        slate.classList.toggle("flat", !upright.checked);
        art.textContent = ascii(key(), asked ?? number);
        status.textContent = testing ? Words.say("cistercian_question") : sum(number);
        named("check").hidden = named("reveal").hidden = reading.hidden = !testing;
        named("quiz").hidden = writing.hidden = testing;
      },
      // A question's files have its numeral, but its number is in neither their names nor titles.
      files: (number) => ({
        name: asked === undefined ? `cistercian-${number}` : "cistercian",
        svg: () => standalone(svg),
        txt: () => `${art.textContent}\n`,
      }),
    });

    /** @type {(verdict: string, number: number) => void} The verdict is the key of a word. */
    const finish = (verdict, number) => {
      state.keep(undefined);
      state.set({ number: `${number}` });
      status.textContent = Words.say(verdict, { sum: sum(number) });
      named("quiz").focus();
    };

    // Turning the numeral keeps the question.
    upright.addEventListener("input", () => asked !== undefined && state.keep(asked));

    named("quiz").addEventListener("click", () => {
      state.keep(1 + Math.floor(Math.random() * 9999));
      state.redraw();
      answer.value = "";
      answer.focus();
    });

    $("form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (asked === undefined) return;
      const [right, typed] = [digits(asked), parse(answer.value)];
      if (typed === undefined) return status.replaceChildren(fault(answer.value));
      const wrong = PLACES.filter((_, place) => digits(typed)[place] !== right[place]);
      if (!wrong.length) return finish("cistercian_right", asked);
      const names = wrong.map((place) => Words.say(`place_${place}`));
      const [first, last] = [names.slice(0, -1).join(", "), names[names.length - 1]];
      const places = first ? Words.say("list_and", { first, last }) : last;
      status.textContent = Words.say("cistercian_wrong", { places });
    });

    named("reveal").addEventListener("click", () => finish("cistercian_it_is", asked ?? 0));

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
      link.href = `data:image/svg+xml,${encodeURIComponent(standalone(svg))}`;
      link.download = asked === undefined ? `cistercian-${state.model}.svg` : "cistercian.svg";
      link.click();
    });

    reading.hidden = true;
    state.start();
    panel.hidden = false;
    panel.open = panel === panels[0] || !state.isBuilt || asked !== undefined;
  };

  /** @type {NodeListOf<HTMLDetailsElement>} */
  const panels = document.querySelectorAll(".cistercian > details");
  for (const panel of panels) panel.classList.add("cistercian-panel");
  panels.forEach(setUp);
}
