"use strict";
// Edit, Run, Stop and Reset for each listing that the build found able to run in a browser. The build
// puts a hidden element after the listing's code, which holds a `Program` and becomes its controls.

/**
 * @typedef {object} Program
 * @property {string} code
 * @property {string} [prelude] The definitions that an excerpt needs.
 * @property {number} [cell] Its place among the post's cells, from 1.
 * @property {boolean} [quiet] Whether a last expression is not shown.
 * @property {string} [tests] For a task.
 * @property {string} name Where the reader's work is kept.
 * @property {string} [files] The script that holds the files beside the post.
 */

class Playground {
  static MOST_CHARACTERS = 100_000;
  static MOST_LINES = 2000;
  /** @type {Playground[]} The cells, in order. */
  static cells = [];

  /**
   * @param {HTMLElement} root
   * @param {number} number
   */
  constructor(root, number) {
    this.root = root;
    /** @type {Program} */
    this.program = JSON.parse(root.dataset.playground ?? "");
    this.listing = /** @type {HTMLElement} */ (root.previousElementSibling);
    /** What the build printed. It gives way to the reader's own output. */
    this.printed = [...(root.parentElement?.querySelectorAll(".output") ?? [])];
    /** @type {Editor | undefined} */
    this.editor = undefined;
    /** @type {EditorMarkers | undefined} */
    this.markers = undefined;
    this.saved = new Saved(this.program.name);
    /** Whether a task's tests have ever all passed. Reset forgets that. */
    this.passed = new Saved(`${this.program.name} passed`);
    this.number = number;
    /** Counts runs and resets, so that a run can tell when it has been overtaken. */
    this.turn = 0;
    if (this.program.cell) Playground.cells[this.program.cell - 1] = this;

    root.innerHTML = `
      <p class="keys" id="keys_${number}" hidden>${Words.html("editor_keys")}</p>
      <div class="controls">
        <button class="run primary">${Words.html("run_code")}</button>
        <button class="stop" disabled>${Words.html("stop_code")}</button>
        <button class="edit">${Words.html("edit_code")}</button>
        <button class="reset" disabled>${Words.html("reset_code")}</button>
        <span class="tools" hidden>
          <button class="outdent" aria-label="${Words.html("editor_outdent")}">⇤</button>
          <button class="indent" aria-label="${Words.html("editor_indent")}">⇥</button>
          <button class="undo" aria-label="${Words.html("editor_undo")}">↶</button>
        </span>
      </div>
      <p class="status" role="status"></p>
      <progress aria-label="${Words.html("python_loading")}" hidden></progress>
      <pre class="printed" tabindex="0" hidden><samp></samp></pre>
      <ol class="results" hidden></ol>`;
    const actions = {
      ".run": () => this.run(),
      ".stop": () => Python.stop(),
      ".edit": () => this.edit().focus(),
      ".reset": () => this.reset(),
      ".outdent": () => this.editor?.shift(false),
      ".indent": () => this.editor?.shift(true),
      ".undo": () => this.editor?.undo(),
    };
    for (const [name, action] of Object.entries(actions)) {
      this.part(name).addEventListener("click", action);
    }
    // A tool must not take the focus, or a phone would put its keyboard away.
    this.part(".tools").addEventListener("mousedown", (event) => event.preventDefault());
    root.hidden = false;
    if (this.program.tests) this.edit();
    this.restore(this.saved.load());
    if (this.isEdited && !this.program.tests) this.say(Words.say("editor_changed"));
    this.saved.watch((code) => this.restore(code));
    this.passed.watch(() => this.noteProgress());
    this.noteProgress();
  }

  noteProgress() {
    if (!this.program.tests) return;
    const started = this.isEdited ? "started" : "";
    ReaderProgress.note(this.root, started && this.passed.load() ? "solved" : started);
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLButtonElement} */ (this.root.querySelector(selector));
  }

  get code() {
    return this.editor?.area.value ?? this.program.code;
  }

  get isEdited() {
    return this.code !== this.program.code;
  }

  /** @param {unknown} kept What was saved, on an earlier visit or in another tab. */
  restore(kept) {
    const code = typeof kept === "string" ? kept : this.program.code;
    if (code === this.code) return;
    const editor = this.edit();
    editor.area.value = code;
    editor.paint();
    editor.element.scrollLeft = 0;
    this.onChange();
  }

  /** What was said of the code before no longer holds. Its errors stay, to be read while mending. */
  onChange() {
    this.markers?.place();
    if (!this.part(".stop").disabled) return;
    this.say("");
    for (const result of this.root.querySelectorAll(".results .passed")) result.remove();
    const isOwn = this.isEdited || !this.part(".printed").hidden;
    for (const output of this.printed) output.toggleAttribute("hidden", isOwn);
  }

  edit() {
    if (!this.editor) {
      this.editor = new Editor(this.program.code);
      const { area, element } = this.editor;
      this.markers = new EditorMarkers(this.listing, area);
      area.setAttribute("aria-label", Words.say("editor_label", { number: this.number }));
      area.setAttribute("aria-describedby", `keys_${this.number}`);
      area.addEventListener("input", () => {
        this.saved.save(this.isEdited ? this.code : undefined);
        if (!this.isEdited) this.passed.save(undefined);
        this.onChange();
        this.noteProgress();
      });
      area.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        this.run();
      });
      this.root.prepend(element);
    }
    this.showEditor(true);
    return this.editor;
  }

  /** @param {boolean} isOpen */
  showEditor(isOpen) {
    this.listing.hidden = this.part(".edit").hidden = isOpen;
    for (const name of [".editor", ".keys", ".tools"]) {
      this.part(name)?.toggleAttribute("hidden", !isOpen);
    }
    this.part(".reset").disabled = !isOpen;
    this.markers?.show(isOpen);
  }

  reset() {
    if (!this.part(".stop").disabled) Python.stop();
    this.turn++;
    this.editor?.replace(this.program.code, 0, this.code.length); // which Undo can take back
    this.setBusy(false);
    this.clear(false);
    this.showEditor(Boolean(this.program.tests));
    this.part(this.program.tests ? ".reset" : ".edit").focus();
  }

  /** @param {boolean} isOwn Whether the reader's output is about to replace the build's. */
  clear(isOwn) {
    for (const output of this.printed) output.toggleAttribute("hidden", isOwn);
    for (const name of ["samp", ".results"]) this.part(name).replaceChildren();
    this.part(".printed").hidden = this.part(".results").hidden = true;
    this.say("");
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    if (!isBusy && document.activeElement === this.part(".stop")) this.part(".run").focus();
    this.part(".stop").disabled = !isBusy;
    this.part("progress").hidden = true;
  }

  /** @param {string} text */
  say(text, tone = "") {
    const status = this.part(".status");
    if (status.textContent !== text) status.textContent = text;
    status.dataset.tone = tone;
  }

  /** @param {string | Node} output */
  print(output) {
    this.part(".printed").hidden = false;
    this.part("samp").append(output);
  }

  async run() {
    const { cell, prelude, quiet, tests, files } = this.program;
    const earlier = cell ? Playground.cells.slice(0, cell - 1).map((other) => other.code) : [];
    const job = {
      code: this.code,
      before: prelude ? [prelude] : earlier,
      showsValue: !quiet,
      tests,
    };
    const turn = ++this.turn;
    const bar = /** @type {HTMLProgressElement} */ (this.root.querySelector("progress"));
    let [characters, lines] = [Playground.MOST_CHARACTERS, Playground.MOST_LINES];
    this.clear(true);
    this.setBusy(true);
    this.part(".reset").disabled = false;
    const outcome = await Python.run(job, files ?? "", {
      loading: (share) => {
        this.say(Words.say("python_loading"));
        Object.assign(bar, { hidden: false, value: share });
      },
      running: () => {
        this.say(Words.say("python_running"));
        bar.hidden = true;
      },
      printed: (text) => {
        const kept = text.slice(0, characters).split("\n", lines + 1);
        this.print(kept.join("\n"));
        characters -= text.length;
        lines -= text.split("\n").length - 1;
        if (characters < 0 || lines < 0) Python.stop();
      },
    });
    if (turn !== this.turn) return;
    this.setBusy(false);
    if (characters < 0 || lines < 0) this.say(Words.say("python_flooded"), "bad");
    else this.report(outcome);
    if (job.code !== this.code && outcome.results?.length) this.onChange();
  }

  /** @param {PythonOutcome} outcome */
  report({ end, error, results = [] }) {
    if (error) this.print(Object.assign(document.createElement("b"), { textContent: error }));
    if (end === "stopped") this.say(Words.say("python_stopped"));
    else if (end === "unloaded") this.say(Words.say("python_unloaded"), "bad");
    else if (end === "crashed") this.say(Words.say("python_crashed"), "bad");
    else if (results.length) this.mark(results);
    else if (error) this.say(Words.say("python_error"), "bad");
    else this.say(Words.say(this.part(".printed").hidden ? "python_silent" : "python_done"));
  }

  /** @param {TestResult[]} results */
  mark(results) {
    const items = results.map(({ text, passed, got, error }) => {
      const value = `<code>${Words.escaped(got)}</code>`;
      return `<li class="${passed ? "passed" : "failed"}">
        <b>${Words.html(passed ? "test_passed" : "test_failed")}</b>
        <div><pre>${Words.escaped(text)}</pre>
        ${got && `<p>${Words.html("test_got", { value })}</p>`}
        ${error && `<pre class="why">${Words.escaped(error)}</pre>`}</div></li>`;
    });
    Object.assign(this.part(".results"), { hidden: false, innerHTML: items.join("") });
    const [passed, total] = [results.filter((result) => result.passed).length, results.length];
    this.say(Words.say("tests_passed", { passed, total }), passed === total ? "good" : "bad");
    if (passed === total) this.passed.save(true);
    this.noteProgress();
  }
}

if (Python.isAvailable()) {
  document.querySelectorAll("[data-playground]").forEach((root, index) => {
    new Playground(/** @type {HTMLElement} */ (root), index + 1);
  });
}
