"use strict";
// One way to read the boxes that take a whole number. As in an answer box, a mark may only set off
// thousands, so 1,993 is read and 1,5 is refused.

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
const NumberBox = (() => {
  /** @type {(text: string) => string} Plain digits, if its marks are where thousands are. */
  const bare = (text) => {
    const mark = Words.say("thousands_mark") || " ";
    const spaced = text.trim().replaceAll(mark, " ");
    const isGrouped = /^[-+−]?[1-9]\d{0,2}([\s_]\d{3})+$/.test(spaced);
    return isGrouped ? spaced.replace(/[\s_]/g, "") : text.trim();
  };

  /** @type {(message: string, text: string) => string} A refusal, with any fault in the marks. */
  const why = (message, text) =>
    /[.,]\d|\d[.,]|\d[\s_]+\d/.test(bare(text))
      ? `${message} ${Words.say("number_marks", { example: Words.number(1500) })}`
      : message;

  /**
   * Browsers drop a comma that is typed in an input of type "number", which turns 1,5 into 15. So
   * make it a text box, which keeps its limits and its arrow keys.
   * @param {Element} field
   */
  const adopt = (field) => {
    if (!(field instanceof HTMLInputElement && field.type === "number")) return;
    Object.assign(field, { type: "text", inputMode: "numeric" });
    field.classList.add("number-box");
    field.addEventListener("keydown", (event) => {
      const [step, digits] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], bare(field.value)];
      if (!step || !/^\d*$/.test(digits)) return;
      event.preventDefault();
      field.value = `${Math.max(+field.min, Math.min(+digits + step, +(field.max || Infinity)))}`;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
  };

  return { bare, why, adopt };
})();
