// Print one puzzle as a sheet, or a whole post as a worksheet, with or without its key.
"use strict";
{
  /** @type {(() => void)[]} */
  const undo = [];
  const restore = () => {
    for (const step of undo.splice(0).reverse()) step();
  };
  addEventListener("afterprint", restore);

  /** @type {(tag: string, className: string, text?: string) => HTMLElement} */
  const made = (tag, className, textContent = "") =>
    Object.assign(document.createElement(tag), { className, textContent });

  /** Some browsers never say that printing is over, so each press first undoes the last.
   * @param {string} text @param {() => void} prepare */
  const button = (text, prepare) => {
    const own = made("button", "", text);
    own.setAttribute("type", "button");
    own.addEventListener("click", () => {
      restore();
      prepare();
      print();
    });
    return own;
  };

  /** Leave out all that is beside it or its ancestors, but for the post's title.
   * @param {Element} sheet */
  const isolate = (sheet) => {
    sheet.classList.add("on-sheet");
    undo.push(() => sheet.classList.remove("on-sheet"));
    for (let part = sheet; part.parentElement?.closest("main"); part = part.parentElement)
      for (const other of part.parentElement.children) {
        if (other === part || other.matches("article > header")) continue;
        other.classList.add("off-sheet");
        undo.push(() => other.classList.remove("off-sheet"));
      }
  };

  /** The title of a solution's puzzle, or of its figure, or else the heading above it.
   * @param {Element} solution */
  const nameOf = (solution) => {
    const title =
      solution.closest("section.puzzle")?.querySelector(".puzzle-title") ??
      solution.closest("figure")?.querySelector(".pencil-credit strong") ??
      [...document.querySelectorAll(".prose :is(h2, h3):not(.spoiler *)")].findLast(
        (heading) => heading.compareDocumentPosition(solution) & Node.DOCUMENT_POSITION_FOLLOWING,
      );
    return title?.textContent ?? "";
  };

  // A withheld solution is in no file, so it can't be among these.
  const solutions = [...document.querySelectorAll(".prose .solution:not(.solution *)")];

  /** Copies, each still inside its figure's classes, since those style it. @param {Element} article */
  const addKey = (article) => {
    const key = made("section", "answer-key prose");
    key.append(made("h2", "", Words.say("booklet_solutions")));
    for (const [index, solution] of solutions.entries()) {
      const name = nameOf(solution);
      const isNamed = name && name !== nameOf(solutions[index - 1] ?? article);
      if (isNamed || !name) key.append(made("h3", "", name || `${index + 1}.`));
      let copy = made("div", "");
      for (const child of solution.childNodes)
        if (child.nodeName !== "SUMMARY") copy.append(child.cloneNode(true));
      for (let part = solution.parentElement; part?.closest("figure"); part = part.parentElement) {
        const shell = /** @type {HTMLElement} */ (part.cloneNode());
        shell.append(copy);
        copy = shell;
      }
      key.append(copy);
    }
    // The figures of a solution show their own solutions too, and a row of coins its best play.
    for (const inner of key.querySelectorAll(".solution, .coins details")) {
      inner.classList.remove("solution");
      inner.toggleAttribute("open", true);
    }
    for (const image of key.querySelectorAll("img")) image.loading = "eager";
    if (document.querySelector(".prose .withheld"))
      key.append(made("p", "", Words.say("key_lacks")));
    article.append(key);
    undo.push(() => key.remove());
  };

  for (const sheet of document.querySelectorAll("section.puzzle")) {
    const bar = made("p", "print-bar");
    bar.append(button(Words.say("answer_print"), () => isolate(sheet)));
    sheet.append(bar);
  }
  for (const bar of document.querySelectorAll("[data-worksheet]")) {
    bar.append(button(Words.say("print_worksheet"), () => {}));
    const article = bar.closest("article") ?? document.body;
    if (solutions.length) bar.append(button(Words.say("print_key"), () => addKey(article)));
  }
}
