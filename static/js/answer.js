// The answer box: compares the hash of what the reader typed with those on the page.
"use strict";
{
  /** @typedef {{salt: string, accept: string[], nudges: Record<string, string>}} Check */

  /**
   * The same rule as `normalise` in generator/markup/answers.py.
   * @param {string} answer
   */
  const normalise = (answer) =>
    answer
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\s/g, "")
      .replaceAll("−", "-")
      .replace(/(\d)[,'’_](?=\d{3}(?!\d))/g, "$1")
      .replace(/^\+?(-?\d+)(?:(\.\d*[1-9])0*|\.0*)?$/, "$1$2");

  /** @param {string} text */
  const sha256 = async (text) => {
    const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
    return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  };

  /**
   * @param {Check} check
   * @param {string} typed
   */
  const verdict = async (check, typed) => {
    const answer = normalise(typed);
    if (!answer) return Words.say("answer_empty");
    if (!crypto.subtle) return Words.say("answer_insecure");
    // A German reader may write 16.796 for 16796, and 0,5 for 0.5.
    const spellings = [answer, normalise(Words.unmarked(typed))];
    const hashes = await Promise.all(spellings.map((text) => sha256(`${check.salt}:${text}`)));
    if (hashes.some((hash) => check.accept.includes(hash))) return Words.say("answer_right");
    return check.nudges[hashes[0]] ?? check.nudges[hashes[1]] ?? Words.say("answer_wrong");
  };

  for (const box of document.querySelectorAll(".answer[data-check]")) {
    const form = /** @type {HTMLFormElement} */ (box.querySelector("form"));
    const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
    const status = /** @type {HTMLElement} */ (box.querySelector(".status"));
    const check = JSON.parse(box.getAttribute("data-check") ?? "");
    form.hidden = false;
    input.addEventListener("input", () => status.replaceChildren());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      status.textContent = await verdict(check, input.value);
    });
  }
}
