"use strict";
// Shows one frame of a cell's slider at a time. See templates/markup/slider.html.

for (const root of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll("div.slider[data-values]")
)) {
  /** @type {string[]} */
  const values = JSON.parse(root.dataset.values ?? "");
  const [field, range] = root.querySelectorAll("input");
  const [button, label, status, stage] = ["button", "p span", ".status", ".slider-frames"].map(
    (selector) => /** @type {HTMLElement} */ (root.querySelector(selector)),
  );
  const sources = /** @type {HTMLElement[]} */ ([...stage.children]);
  /** @type {(Promise<HTMLElement | undefined> | undefined)[]} */
  const frames = [Promise.resolve(sources[0])];
  // A whole run takes about ten seconds, unless that would be too quick or too slow to follow.
  const pause = Math.min(Math.max(10_000 / values.length, 80), 800);
  let [shown, isPlaying, timer] = [sources[0], false, 0];
  label.style.minWidth = `${Math.min(Math.max(...values.map((value) => value.length)), 20)}ch`;

  /**
   * A frame, once its files have loaded. If one fails to, it is tried again the next time.
   * @param {number} index
   */
  const load = async (index) => {
    const frame = Object.assign(document.createElement("div"), { hidden: true });
    const { content } = /** @type {HTMLTemplateElement} */ (sources[index]);
    frame.append(document.importNode(content, true));
    const loads = [...frame.querySelectorAll("img[src], script[src]")].map(
      (file) =>
        new Promise((onload, onerror) =>
          Object.assign(file, { onload, onerror, loading: "eager" }),
        ),
    );
    stage.append(frame);
    try {
      await Promise.all(loads);
      return frame;
    } catch {
      frame.remove();
      frames[index] = undefined;
    }
  };

  /** @param {boolean} on */
  const play = (on) => {
    isPlaying = on;
    clearTimeout(timer);
    button.textContent = on ? Words.say("slider_pause") : Words.say("slider_play");
  };

  /** @param {number} index */
  const go = (index) => {
    range.valueAsNumber = index;
    state.set({ [field.name]: values[index] });
  };

  /**
   * The label changes with the frame, so that a frame never stands under another's value.
   * @param {number} index
   */
  const show = async (index) => {
    range.valueAsNumber = index;
    range.setAttribute("aria-valuetext", values[index]);
    frames[index] ??= load(index);
    const frame = await frames[index];
    if (range.valueAsNumber !== index) return;
    status.textContent = frame ? "" : Words.say("slider_not_loaded");
    if (!frame) return play(false);
    // The page doesn't jump when a short frame follows a tall one.
    if (frame !== shown) stage.style.minHeight = `${stage.offsetHeight}px`;
    shown.hidden = true;
    [shown, frame.hidden, label.textContent] = [frame, false, values[index]];
    if (index + 1 === values.length) return play(false);
    if (!isPlaying) return;
    frames[index + 1] ??= load(index + 1);
    clearTimeout(timer);
    timer = setTimeout(() => go(index + 1), pause);
  };

  const state = new FigureState(root, {
    name: "slider",
    fields: [field],
    // A value may come twice. One that the slider lacks, as in an old link, gives the first.
    read: ({ [field.name]: value }) =>
      values[range.valueAsNumber] === value
        ? range.valueAsNumber
        : Math.max(values.indexOf(value), 0),
    draw: show,
  });
  range.addEventListener("input", () => {
    play(false);
    go(range.valueAsNumber);
  });
  button.addEventListener("click", () => {
    play(!isPlaying);
    if (isPlaying) go((range.valueAsNumber + 1) % values.length);
  });
  root.querySelector(".controls")?.removeAttribute("hidden");
  state.start();
}
