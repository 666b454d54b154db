// Shift the reader's own subtitle file. The rules are those of generator/puzzles/subtitles.py.
"use strict";
{
  const MEGABYTES = 100;
  /** The encodings to try: bytes in a unit, and their order. Size 1 serves UTF-8, GBK and so on. */
  const CARRIERS = [
    { size: 1, little: true },
    { size: 2, little: true },
    { size: 2, little: false },
    { size: 4, little: true },
    { size: 4, little: false },
  ];
  const GAP = "[ \\t\\xa0\\xc2]*";
  const START = `^(?:\\ufeff|\\xef\\xbb\\xbf)*${GAP}`;
  const HOURS = "(?:([0-9]{1,9}):|(?=[0-5][0-9]:[0-5][0-9]\\.[0-9]{3}))";
  const CLOCK = `${HOURS}([0-5]?[0-9]):([0-5]?[0-9])(?:([,.])([0-9]{1,3}))?`;
  const LINE = /([^\r\n]*)(?:\r{0,2}\n|\r|$)/g;
  const TIME = new RegExp(CLOCK, "g");
  const TIMING = new RegExp(`${START}${CLOCK}${GAP}-->${GAP}${CLOCK}(?![!-~])`);
  const POSITION = /^(?:[ \t]+[A-Za-z0-9]+:[!-~]+)*[^!-~]*$/;
  const NUMBER = new RegExp(`${START}[0-9]+${GAP}$`);
  const BLANK = new RegExp(`${START}$`);
  const NEAR_MISS = new RegExp(`${START}-?[0-9]+:[0-9].*(?:->|[0-9]:[0-9]+:[0-9])`, "s");
  const WORD_TIME = /<(?:[0-9]{1,9}:)?[0-5][0-9]:[0-5][0-9]\.[0-9]{3}>/g;

  const thousandths = (digits = "") => Number(digits.padEnd(3, "0"));

  /** A shift in milliseconds, or null. @param {string} text */
  const amount = (text) => {
    const match = /^([-−+]?)(?=[,.]?[0-9])([0-9]{0,9})(?:[,.]([0-9]{1,3}))?$/.exec(text.trim());
    if (!match) return null;
    return (Number(match[2]) * 1000 + thousandths(match[3])) * (/[-−]/.test(match[1]) ? -1 : 1);
  };

  /** @param {number} time @param {string} point */
  const clock = (time, point) => {
    const parts = [time / 3600000, (time / 60000) % 60, (time / 1000) % 60];
    const whole = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
    return whole + point + String(time % 1000).padStart(3, "0");
  };

  /** @param {string} line @param {string} previous The kind of the line before. */
  const kindOf = (line, previous) => {
    const timing = TIMING.exec(line);
    if (timing) {
      const inText = previous === "timing" || previous === "text";
      return inText && !POSITION.test(line.slice(timing[0].length)) ? "text" : "timing";
    }
    const bare = line.replace(WORD_TIME, "<>");
    if (NEAR_MISS.test(bare) || (previous === "number" && /->|:[0-9]/.test(bare))) return "damaged";
    if (NUMBER.test(line) && previous !== "timing") return "number";
    return BLANK.test(line) ? "blank" : "text";
  };

  /** @param {Uint8Array<ArrayBuffer>} bytes @param {number} by @param {(typeof CARRIERS)[0]} carrier */
  const shiftAs = (bytes, by, { size, little }) => {
    const view = new DataView(bytes.buffer);
    // One character for each unit, so that a place in the text is a place in the file.
    const units = new Uint16Array(Math.floor(bytes.length / size)).map((_, i) => {
      if (size === 1) return bytes[i];
      return size === 2
        ? view.getUint16(2 * i, little)
        : Math.min(view.getUint32(4 * i, little), 0xfffd);
    });
    let text = "";
    for (let i = 0; i < units.length; i += 8192) {
      text += String.fromCharCode(...units.subarray(i, i + 8192));
    }
    /** @param {string} ascii */
    const encode = (ascii) =>
      new Uint8Array(ascii.length * size).map((_, i) =>
        i % size === (little ? 0 : size - 1) ? ascii.charCodeAt(Math.floor(i / size)) : 0,
      );

    /** @type {Uint8Array<ArrayBuffer>[]} */
    const parts = [];
    const damaged = [];
    let [kind, number, copied, cues, clamped, first] = ["blank", 0, 0, 0, 0, ""];

    /** Move the first two times of a piece of the text. Gives whether one went below zero.
     * @param {string} piece @param {number} index Where the piece starts. */
    const move = (piece, index) => {
      let belowZero = false;
      for (const time of [...piece.matchAll(TIME)].slice(0, 2)) {
        const [old, hours = "0", minutes, seconds, point = ",", fraction] = time;
        const whole = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
        const moved = whole * 1000 + thousandths(fraction) + by;
        const written = clock(Math.max(moved, 0), point);
        const place = (index + time.index) * size;
        parts.push(bytes.subarray(copied, place), encode(written));
        copied = place + old.length * size;
        belowZero ||= moved < 0;
        first ||= Words.say("subtitles_first", { before: old, after: written });
      }
      return belowZero;
    };

    let isInCue = false;
    for (const { 1: line, index } of text.includes("-->") ? text.matchAll(LINE) : []) {
      kind = kindOf(line, kind);
      number++;
      if (kind === "timing") {
        cues++;
        if (move(line, index)) clamped++;
      } else if (kind === "damaged") damaged.push(number);
      else if (isInCue)
        for (const time of line.matchAll(WORD_TIME)) move(time[0], index + time.index);
      isInCue = kind === "timing" || (isInCue && kind !== "damaged" && line !== "");
    }
    return { parts: [...parts, bytes.subarray(copied)], cues, clamped, damaged, first };
  };

  /** @param {Uint8Array<ArrayBuffer>} bytes @param {number} by */
  const shift = (bytes, by) => {
    for (const carrier of CARRIERS) {
      const shifted = shiftAs(bytes, by, carrier);
      if (shifted.cues) return shifted;
    }
    return null;
  };

  /** @typedef {Uint8Array<ArrayBuffer> | string} Content A file's bytes, or why there are none. */

  /** @type {(file: File) => Promise<Content>} */
  const read = async (file) =>
    file.size > MEGABYTES * 1e6
      ? Words.say("subtitles_too_large", { count: MEGABYTES })
      : file.arrayBuffer().then(
          (buffer) => new Uint8Array(buffer),
          () => Words.say("subtitles_unreadable"),
        );

  /**
   * The shifted file, if it can be made, and how it went.
   * @type {(content: Content, by: number) => {blob?: Blob, news: string}}
   */
  const prepare = (content, by) => {
    if (typeof content === "string") return { news: content };
    const shifted = shift(content, by);
    if (!shifted) return { news: Words.say("subtitles_no_timing") };
    const { parts, cues, first, clamped, damaged } = shifted;
    const lines = [`${Words.say("subtitles_ready", { count: cues })} ${first}`];
    if (clamped) lines.push(Words.say("subtitles_clamped", { count: clamped }));
    if (damaged.length) {
      let listed = damaged.slice(0, 10).join(", ");
      if (damaged.length > 10) listed = Words.say("subtitles_and_more", { lines: listed });
      lines.push(Words.say("subtitles_damaged", { lines: listed }));
    }
    return { blob: new Blob(parts, { type: "application/octet-stream" }), news: lines.join("\n") };
  };

  /** @param {HTMLFormElement} form */
  const setUp = (form) => {
    const [chooser, seconds] = form.querySelectorAll("input");
    const save = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
    const status = /** @type {HTMLElement} */ (form.querySelector(".status"));
    /** @type {{name: string, content: Content}[]} */
    let files = [];
    /** @type {HTMLAnchorElement[]} One for each shifted file. */
    let links = [];

    const state = new FigureState(form, {
      name: "subtitles-tool",
      prefix: "subtitles.",
      fields: [seconds],
      keepsFiles: true,
      read: ({ shift }) => {
        save.disabled = true;
        return amount(shift) ?? FigureState.refuse("shift", Words.say("subtitles_faulty"));
      },
      draw: (by) => {
        for (const link of links) URL.revokeObjectURL(link.href);
        links = [];
        const report = files.flatMap(({ name, content }, i) => {
          const { blob, news } = prepare(content, by);
          const link = Object.assign(document.createElement("a"), { textContent: name });
          if (blob) {
            link.href = URL.createObjectURL(blob);
            link.download = name.replace(/(\.[^.]*)?$/, ".shifted$1");
            links.push(link);
          }
          // Some browsers save only one file for a click, so each has a link of its own too.
          return files.length > 1 ? [i ? "\n" : "", blob ? link : name, `: ${news}`] : [news];
        });
        status.replaceChildren(...report);
        save.disabled = !links.length;
      },
    }).start();

    const load = async () => {
      const chosen = [...(chooser.files ?? [])];
      files = [];
      state.set();
      const contents = await Promise.all(chosen.map(read));
      if (chosen[0] !== chooser.files?.[0]) return;
      files = chosen.map(({ name }, i) => ({ name, content: contents[i] }));
      state.set();
    };

    Object.assign(chooser, { multiple: true, autocomplete: "off" });
    chooser.addEventListener("change", load);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      for (const link of links) link.click();
    });
    form.addEventListener("dragover", (event) => {
      event.preventDefault();
      form.classList.add("over");
    });
    form.addEventListener("dragleave", () => form.classList.remove("over"));
    form.addEventListener("drop", (event) => {
      event.preventDefault();
      form.classList.remove("over");
      if (!event.dataTransfer?.files.length) return;
      chooser.files = event.dataTransfer.files;
      load();
    });
    form.hidden = false;
  };

  for (const form of document.forms) if (form.matches(".subtitles-tool")) setUp(form);
}
