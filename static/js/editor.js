"use strict";
// A small editor for Python. It is a textarea, so that selection, undo, screen readers and phones'
// keyboards work as they always do. Its text is transparent, and a coloured copy lies under it.

// biome-ignore lint/correctness/noUnusedVariables: playground.js uses it
class Editor {
  static INDENT = "    ";
  /** The width of the line numbers' column, as playground.css sets it. */
  static MARGIN_LETTERS = 4.5;
  // Each group is named for the class that Pygments gives such a token.
  static TOKEN = new RegExp(
    [
      /(?<c>#.*)/,
      /(?<s>(?<q>"""|''')[\s\S]*?(?:\k<q>|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/,
      /\b(?<k>and|as|assert|async|await|break|class|continue|def|del|elif|else|except|False|finally|for|from|global|if|import|in|is|lambda|None|nonlocal|not|or|pass|raise|return|True|try|while|with|yield)\b/,
      /\b(?<m>\d[\w.]*)/,
      /[&<]/,
    ]
      .map((part) => part.source)
      .join("|"),
    "g",
  );

  /** @param {string} original */
  constructor(original, code = original) {
    this.element = document.createElement("div");
    this.element.className = "editor";
    this.element.innerHTML = `<div><div class="highlight" aria-hidden="true"></div><textarea
      wrap="off" rows="1" spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"
      ></textarea></div>`;
    this.area = /** @type {HTMLTextAreaElement} */ (this.element.querySelector("textarea"));
    this.area.defaultValue = original;
    this.area.value = code;
    /** Tab indents only once the reader is at work here, so tabbing through the page goes past. */
    this.holdsTab = false;
    this.area.addEventListener("pointerdown", () => this.focus());
    this.area.addEventListener("blur", () => {
      this.holdsTab = false;
    });
    this.area.addEventListener("keydown", (event) => this.onKey(event));
    this.area.addEventListener("beforeinput", (event) => this.onTyping(event));
    this.area.addEventListener("input", () => this.paint());
    this.paint();
  }

  focus() {
    this.area.focus({ preventScroll: true });
    this.holdsTab = true;
  }

  paint() {
    const html = this.area.value.replace(Editor.TOKEN, (text, ...rest) => {
      const kind = ["c", "s", "k", "m"].find((name) => rest.at(-1)[name]) ?? "";
      const lines = text.replace(/&/g, "&amp;").replace(/</g, "&lt;").split("\n");
      return lines.map((line) => `<span class="${kind}">${line}</span>`).join("\n");
    });
    const copy = /** @type {Element} */ (this.area.previousElementSibling);
    copy.innerHTML = `<div>${html.replace(/\n/g, "</div><div>")}</div>`;
    // The textarea has just grown to fit, so it is the frame that must follow the cursor.
    this.area.scrollTo(0, 0);
    const { scrollLeft, clientWidth } = this.element;
    const margin = Number.parseFloat(getComputedStyle(this.area).paddingLeft) || 0;
    const offset = (this.lineSoFar().length * margin) / Editor.MARGIN_LETTERS;
    const gutter = Number.parseFloat(getComputedStyle(this.element).paddingLeft) || 0;
    const least = gutter + offset + 1.5 * margin - clientWidth;
    this.element.scrollLeft = Math.min(Math.max(scrollLeft, least), offset);
  }

  /**
   * Changes the text as typing does, so that it can be undone.
   * @param {string} text
   */
  replace(text, start = this.area.selectionStart, end = this.area.selectionEnd) {
    if (this.area.value.slice(start, end) === text) return;
    this.focus();
    this.area.setSelectionRange(start, end);
    if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
    this.area.setRangeText(text, start, end, "end");
    this.area.dispatchEvent(new Event("input"));
  }

  undo() {
    this.focus();
    document.execCommand("undo");
  }

  /** @param {boolean} inwards Moves the selected lines one level in, or out. */
  shift(inwards) {
    const { value, selectionStart: start, selectionEnd: end } = this.area;
    const from = start - this.lineSoFar().length;
    // A selection that ends just after a line break leaves out the next line.
    const to = `${value}\n`.indexOf("\n", end > start ? end - 1 : end);
    const old = value.slice(from, to);
    const text = inwards ? old.replace(/^/gm, Editor.INDENT) : old.replace(/^( {1,4}|\t)/gm, "");
    this.focus();
    this.replace(text, from, to);
    const cursor = Math.max(start + text.length - old.length, from);
    if (end > start) this.area.setSelectionRange(from, from + text.length);
    else this.area.setSelectionRange(cursor, cursor);
  }

  lineSoFar() {
    return this.area.value.slice(0, this.area.selectionStart).split("\n").pop() ?? "";
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.key === "Escape") this.holdsTab = false;
    else if (event.key !== "Tab") this.holdsTab ||= event.key !== "Shift";
    else if (this.holdsTab && !(event.ctrlKey || event.altKey || event.metaKey)) {
      event.preventDefault();
      this.shift(!event.shiftKey);
    }
  }

  /** @param {InputEvent} event A phone's keyboard sends these, but no keys. */
  onTyping(event) {
    const line = this.lineSoFar();
    const { selectionStart: start, selectionEnd: end } = this.area;
    if (!event.cancelable) return;
    if (event.inputType === "insertLineBreak") {
      let indent = line.slice(0, line.length - line.trimStart().length);
      if (/^[^#]*[:([{]\s*(#.*)?$/.test(line)) indent += Editor.INDENT;
      else if (/^\s*(return|pass|break|continue|raise)\b/.test(line)) indent = indent.slice(4);
      event.preventDefault();
      this.replace(`\n${indent}`);
    } else if (event.inputType === "deleteContentBackward" && start === end && /^ +$/.test(line)) {
      event.preventDefault();
      this.replace("", start - (line.length % 4 || 4));
    }
  }
}
