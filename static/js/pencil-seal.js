"use strict";
// Tells the setter's solution by its hash, for a puzzle whose rules the page can't check.

// biome-ignore lint/correctness/noUnusedVariables: the players use it
class PencilSeal {
  /** @type {{text?: string, holds?: boolean}} The latest grid that was asked about. */
  #asked = {};

  /** @param {{salt?: string, hash?: string}} play From generator/pencil/setting.py.
   * @param {GridShell<any>} shell */
  constructor({ salt, hash }, shell) {
    this.salt = salt;
    this.hash = hash;
    this.shell = shell;
  }

  /** Undefined until it knows, and then it redraws. @param {string} text The whole grid. */
  holds(text) {
    if (text === this.#asked.text) return this.#asked.holds;
    /** @type {{text: string, holds?: boolean}} */
    const asked = { text };
    this.#asked = asked;
    if (!this.hash) return undefined;
    const bytes = new TextEncoder().encode(`${this.salt}:${text}`);
    crypto.subtle?.digest("SHA-256", bytes).then((digest) => {
      const digits = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
      asked.holds = digits.join("") === this.hash;
      if (asked !== this.#asked) return;
      this.shell.grid.redraw();
      if (asked.holds && this.shell.root.contains(document.activeElement)) this.shell.showMessage();
    });
    return undefined;
  }

  /** What to say of a grid that looks finished. @param {boolean | undefined} holds */
  verdict(holds) {
    if (this.hash && !crypto.subtle) return Words.say("pencil_insecure");
    return holds === undefined
      ? ""
      : Words.say(holds ? "pencil_is_solution" : "pencil_not_solution");
  }
}
