"use strict";
// An unseen text box, so that a phone shows its own keyboard. Such a keyboard names no keys, and may
// rewrite the word so far, so letters are told from how the text changes.

class CrosswordKeys {
  /** The box is never empty, or Backspace would change nothing. */
  static #REST = "0";
  #before = [CrosswordKeys.#REST];

  /** @param {{type: (letter: string) => void, rub: () => void, space: () => void}} on */
  constructor(on) {
    this.box = Object.assign(document.createElement("input"), { value: CrosswordKeys.#REST });
    const hints = { autocomplete: "off", autocorrect: "off", spellcheck: "false" };
    for (const hint of Object.entries({
      ...hints,
      autocapitalize: "characters",
      enterkeyhint: "next",
    }))
      this.box.setAttribute(...hint);
    this.box.addEventListener("input", (event) => {
      // An accent that waits for its letter is not one.
      const now = [...this.box.value.normalize().replace(/[\p{Sk}\p{M}'"~]/gu, "")];
      let same = 0;
      while (same < now.length && now[same].toUpperCase() === this.#before[same]?.toUpperCase())
        same++;
      const [lost, added] = [this.#before.length - same, now.slice(same)];
      this.#before = now;
      if (!(event instanceof InputEvent && event.isComposing)) this.#reset();
      for (let count = 0; count < lost; count++) on.rub();
      for (const letter of added)
        if (letter.trim()) on.type(letter.toUpperCase());
        else if (added.length === 1) on.space();
    });
    for (const type of ["compositionend", "focus"])
      this.box.addEventListener(type, () => this.#reset());
  }

  #reset() {
    this.#before = [CrosswordKeys.#REST];
    this.box.value = CrosswordKeys.#REST;
    this.box.setSelectionRange(1, 1);
  }
}
