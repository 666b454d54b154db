// The answer box on a page: it asks AnswerCheck about a guess, and keeps the last one.
"use strict";
{
  /** The decimal mark: the site's, unless the post is in another language. @param {Element} box */
  const pointAt = (box) => {
    const language = box.closest("body [lang]")?.getAttribute("lang");
    try {
      return (
        language ? (1.5).toLocaleString(language, { numberingSystem: "latn" }) : Words.number(1.5)
      )[1];
    } catch {
      return "."; // not a code that the browser takes
    }
  };

  /**
   * Print a box with its question: all that stands between it and the heading or puzzle before it.
   * @param {Element} box
   */
  const printAlone = (box) => {
    /** @type {Element[]} */
    const parts = [];
    for (let part = box.closest(".prose > *"); part; part = part.previousElementSibling) {
      if (parts.length && part.matches(".answer, .solution, .withheld")) break;
      parts.push(part);
      if (part.matches("h1, h2, h3, h4")) break;
    }
    const others = [...document.querySelectorAll(".prose > *, .in-series")].filter(
      (e) => !parts.includes(e),
    );
    for (const other of others) other.classList.add("unprinted");
    const restore = () => {
      for (const other of others) other.classList.remove("unprinted");
    };
    addEventListener("afterprint", restore, { once: true });
    print();
  };

  /** @param {Element} box @param {number} index */
  const setUp = (box, index) => {
    const form = /** @type {HTMLFormElement} */ (box.querySelector("form"));
    const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
    const status = /** @type {HTMLElement} */ (box.querySelector(".status"));
    const check = new AnswerCheck(JSON.parse(box.getAttribute("data-check") ?? ""), pointAt(box));
    // A box's id stays the same when a hint or a solution with a box of its own appears above it.
    const saved = new Saved(input.id || `answer_-${index + 1}`);
    let isSolved = false;

    /** The guess is kept and not its verdict, since the author may change the answer.
     * @param {unknown} guess */
    const restore = async (guess) => {
      const [isStarted, typed] = [typeof guess === "string", input.value];
      isSolved = typeof guess === "string" && (await check.judge(guess)).kind === "right";
      if (isSolved && input.value === typed) {
        input.value = `${guess}`;
        status.textContent = Words.say("answer_right");
      }
      ReaderProgress.note(box, isSolved ? "solved" : isStarted ? "started" : "");
    };

    form.hidden = false;
    input.addEventListener("input", () => status.replaceChildren());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const guess = input.value;
      const { kind, reply } = await check.judge(guess);
      // Trying another guess doesn't undo a right one.
      if (kind === "right" || !(isSolved || kind === "empty")) {
        isSolved = kind === "right";
        saved.save(guess);
        ReaderProgress.note(box, isSolved ? "solved" : "started");
      }
      if (input.value === guess) status.textContent = reply;
    });
    saved.watch(restore);
    restore(saved.load());

    if (box.closest("section.puzzle")) return; // which has a button of its own
    const printer = document.createElement("button");
    Object.assign(printer, {
      type: "button",
      className: "print-one",
      onclick: () => printAlone(box),
    });
    printer.textContent = Words.say("answer_print");
    box.append(printer);
  };

  document.querySelectorAll(".answer[data-check]").forEach(setUp);
}
