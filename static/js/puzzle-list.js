// Narrow the list of puzzles by kind and level. The choice is kept in the URL.
"use strict";
for (const root of document.querySelectorAll("div.puzzle-list")) {
  const form = /** @type {HTMLFormElement} */ (root.querySelector("form"));
  form.hidden = false;
  new FigureState(/** @type {HTMLElement} */ (root), {
    name: "puzzle-list",
    prefix: "",
    fields: form.elements,
    read: (settings) => Object.entries(settings).filter(([, value]) => value),
    draw: (wanted) => {
      for (const item of root.querySelectorAll("li"))
        item.hidden = wanted.some(([key, value]) => item.dataset[key] !== value);
      for (const section of root.querySelectorAll("section"))
        section.hidden = !section.querySelector("li:not([hidden])");
      const count = root.querySelectorAll("li:not([hidden])").length;
      root.querySelector(".status")?.replaceChildren(Words.say("puzzles_count", { count }));
    },
  }).start();
}
