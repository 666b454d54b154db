// A button on each listing that copies its commands, or its code with whatever that needs to run.
"use strict";
{
  /**
   * @typedef {object} CellRecipe
   * @property {number} [cell] Its number, unless later cells don't see it.
   * @property {number} [after] How many cells run before it.
   * @property {number[]} [needs] Those of them that it needs, while none is edited.
   * @property {string[]} [first] Lines to go above them all.
   * @property {string} [setting] A slider's value, as a line to go above the cell.
   */

  const listings = [...document.querySelectorAll(".snippet")];

  /** @type {(listing: Element) => CellRecipe} */
  const recipeOf = (listing) =>
    JSON.parse(listing.querySelector("[data-recipe]")?.getAttribute("data-recipe") ?? "{}");

  /** @param {Element} listing */
  const editOf = (listing) => {
    const area = listing.querySelector("textarea");
    return area && area.value !== area.defaultValue ? area : undefined;
  };

  /** An excerpt's file, with the reader's version in the excerpt's place. A method is indented there.
   * @param {string} whole @param {HTMLTextAreaElement} area */
  const spliced = (whole, area) => {
    const [lines, old] = [whole.split("\n"), area.defaultValue.split("\n")];
    const start = lines.findIndex((_, at) =>
      old.every((line, n) => lines[at + n]?.trim() === line.trim()),
    );
    if (start < 0) return `${whole}\n${area.value}\n`;
    const indent = lines[start].slice(0, lines[start].length - old[0].length);
    lines.splice(start, old.length, area.value.replace(/^(?=.)/gm, indent));
    return lines.join("\n");
  };

  /** As the reader has it, without the call-outs' markers. @param {Element} listing */
  const codeOf = (listing) => {
    const [edit, whole] = [editOf(listing), listing.querySelector("template.whole")];
    if (whole instanceof HTMLTemplateElement) {
      const text = whole.content.textContent ?? "";
      return edit ? spliced(text, edit) : text;
    }
    if (edit) return `${edit.value}\n`;
    const code = /** @type {Element} */ (listing.querySelector("code")?.cloneNode(true));
    for (const marker of code.querySelectorAll(".callout")) marker.remove();
    return code.textContent ?? "";
  };

  /** Comments that say where `generator` is from, if the code imports it. @param {Element} listing */
  const sourceOf = (listing) => {
    const note = listing.querySelector(".library-note");
    const lines = [...(note?.childNodes ?? [])].map((part) =>
      part instanceof HTMLAnchorElement ? `${part.textContent}\n${part.href}` : part.textContent,
    );
    return note ? `${lines.join("\n").replace(/ +$/gm, "").replace(/^/gm, "# ")}\n` : "";
  };

  /** @param {Element} listing */
  const textOf = (listing) => {
    const commands = [...listing.querySelectorAll("kbd")];
    if (commands.length) return commands.map((command) => `${command.textContent}\n`).join("");
    const { after = 0, needs = [], first = [], setting } = recipeOf(listing);
    const numberOf = (/** @type {Element} */ cell) => recipeOf(cell).cell ?? Infinity;
    const above = listings.filter((cell) => numberOf(cell) <= after);
    // Edited code may need any of them.
    const isEdited = [...above, listing].some(editOf);
    const cells = above.filter((cell) => isEdited || needs.includes(numberOf(cell)));
    cells.sort((a, b) => numberOf(a) - numberOf(b));
    const parts = [...first, ...cells.map(codeOf), setting ?? ""].filter(Boolean);
    let code = [...parts.map((part) => part.replace(/\n?$/, "\n")), codeOf(listing)].join("\n");
    // Python takes these only at the top of a file.
    const future = /^from __future__ import [\w, ]+.*\n/gm;
    if (parts.length) code = (code.match(future) ?? []).join("") + code.replace(future, "");
    return code.replace(/^(#!.*\n)?/, (shebang) => shebang + sourceOf(listing));
  };

  for (const listing of navigator.clipboard ? listings : []) {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "copy";
    button.textContent = Words.say("copy");
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      button.textContent = await navigator.clipboard.writeText(textOf(listing)).then(
        () => Words.say("copied"),
        () => Words.say("copy_refused"),
      );
      setTimeout(() => button.replaceChildren(Words.say("copy")), 2000);
    });
    listing.append(button);
  }
}
