"use strict";
// Loads Python when it is first wanted, and runs one job at a time in a worker. The build writes the
// scripts in js/python/, which call `offer` and `receive`. generator/playground/harness.py does the job.

/**
 * @typedef {{code: string, before: string[], showsValue: boolean, tests?: string}} PythonJob
 * @typedef {{text: string, passed: boolean, got: string, error: string}} TestResult
 * @typedef {object} PythonOutcome
 * @property {"done" | "stopped" | "unloaded" | "crashed"} end
 * @property {string} [error]
 * @property {TestResult[]} [results]
 * @typedef {object} PythonListener
 * @property {(share: number) => void} loading
 * @property {() => void} running
 * @property {(text: string) => void} printed
 */

// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
const Python = (() => {
  /** @type {string[]} The runtime's parts, and last our own library. */
  let scripts = [];
  let folder = "";
  /** @type {Map<string, Promise<unknown>>} */
  const loads = new Map();
  /** @type {WeakMap<object, unknown>} What each script element has handed over. */
  const received = new WeakMap();
  /** @type {Worker | undefined} */
  let worker;
  /** @type {((outcome: PythonOutcome) => void) | undefined} Ends the job in hand. */
  let finish;

  /** @param {string} name */
  const load = (name) => {
    const loading =
      loads.get(name) ??
      new Promise((resolve, reject) => {
        const script = document.createElement("script");
        script.src = new URL(name, folder).href;
        script.onload = script.onerror = () => {
          script.remove();
          if (received.has(script)) return resolve(received.get(script));
          loads.delete(name); // so that the next Run tries again
          reject(new Error(name));
        };
        document.head.append(script);
      });
    loads.set(name, loading);
    return loading;
  };

  /** @type {(files: string, report: (share: number) => void) => Promise<object>} */
  const download = async (files, report) => {
    const names = files ? [...scripts, files] : scripts;
    let done = 0;
    report(0);
    // One more step is left for starting the worker.
    const step = () => report(++done / (names.length + 1));
    const parts = await Promise.all(names.map((name) => load(name).finally(step)));
    return { files: files ? parts.pop() : {}, library: parts.pop(), parts };
  };

  /**
   * Ends any job in hand, and starts this one.
   * @param {PythonJob} job
   * @param {string} files The script that holds the post's files, or "".
   * @param {PythonListener} listener
   * @returns {Promise<PythonOutcome>}
   */
  const run = (job, files, listener) =>
    new Promise((resolve) => {
      finish?.({ end: "stopped" });
      /** @param {PythonOutcome} outcome */
      const end = (outcome) => {
        if (finish !== end) return;
        finish = undefined;
        if (outcome.end !== "done") {
          worker?.terminate();
          worker = undefined;
        }
        resolve(outcome);
      };
      finish = end;

      /** @param {object} [setup] */
      const send = (setup) => {
        if (finish !== end) return;
        const source = `data:text/javascript,${encodeURIComponent(`(${pythonWorker})()`)}`;
        worker ??= new Worker(source, { type: "module" });
        worker.onerror = (event) => end({ end: "crashed", error: event.message });
        worker.onmessage = ({ data }) => {
          if (finish !== end) return;
          if (data.isRunning) listener.running();
          else if (data.outcome) end({ end: "done", ...data.outcome });
          else if (data.crash) end({ end: "crashed", error: data.crash });
          else listener.printed(data.printed);
        };
        worker.postMessage({ job, setup });
      };
      if (worker) return send();
      download(files, (share) => finish === end && listener.loading(share))
        .then(send)
        .catch(() => end({ end: "unloaded" }));
    });

  return {
    run,
    stop: () => finish?.({ end: "stopped" }),
    /** False if the site was built without the runtime, or the browser is too old for it. */
    isAvailable: () =>
      scripts.length > 0 && "WebAssembly" in window && "DecompressionStream" in window,
    /** @param {string[]} names */
    offer(names) {
      scripts = names;
      folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
    },
    /** @param {unknown} content */
    receive: (content) => received.set(document.currentScript ?? {}, content),
  };
})();
