"use strict";
// The worker in which Python runs. A page opened from disk can't start a worker from a file, so
// python.js starts one from this function's text. It may use nothing outside itself.

// biome-ignore lint/correctness/noUnusedVariables: python.js uses it
function pythonWorker() {
  // Never requested: `fetch` is answered from memory.
  const HOME = "https://python.invalid/";

  /** @type {(base64: string) => Uint8Array<ArrayBuffer>} */
  const bytesOf = (base64) => {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  };

  /** @param {string[]} parts A .tgz file, in base64. Gives its files, by their last name. */
  const unpack = async (parts) => {
    // Not a Blob, which WebKit can't read in a worker that has no origin.
    const stream = new ReadableStream({
      start(controller) {
        for (const part of parts) controller.enqueue(bytesOf(part));
        controller.close();
      },
    });
    const unzipped = new Response(stream.pipeThrough(new DecompressionStream("gzip")));
    const tar = new Uint8Array(await unzipped.arrayBuffer());
    /** @type {(start: number, length: number) => string} */
    const field = (start, length) =>
      new TextDecoder().decode(tar.subarray(start, start + length)).split("\0")[0];
    const files = new Map();
    // Each file has a header of 512 bytes, and is padded to a multiple of 512.
    for (let at = 0; tar[at]; ) {
      const size = Number.parseInt(field(at + 124, 12), 8);
      files.set(field(at, 100).split("/").pop(), tar.subarray(at + 512, at + 512 + size));
      at += 512 + Math.ceil(size / 512) * 512;
    }
    return files;
  };

  /** @param {{parts: string[], library: Record<string, string>, files: Record<string, string>}} given */
  const start = async ({ parts, library, files }) => {
    const archive = await unpack(parts);
    globalThis.fetch = async (url) => {
      const file = archive.get(`${url}`.replace(HOME, ""));
      const headers = { "Content-Type": "application/wasm" };
      return new Response(file, { status: file ? 200 : 404, headers });
    };
    /** @param {string} name */
    const load = (name) => {
      const source = new TextDecoder().decode(archive.get(name));
      return import(`data:text/javascript,${encodeURIComponent(source)}`);
    };
    const { loadPyodide } = await load("pyodide.mjs");
    const createPyodideModule = (await load("pyodide.asm.mjs")).default;
    const env = { HOME: "/post", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
    const python = await loadPyodide({ indexURL: HOME, createPyodideModule, env });
    archive.clear();

    /** @type {(folder: string, contents: Record<string, string>) => void} */
    const write = (folder, contents) => {
      for (const [name, base64] of Object.entries(contents)) {
        python.FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
        python.FS.writeFile(`${folder}/${name}`, bytesOf(base64));
      }
    };
    write(python.runPython("import site; site.getsitepackages()[0]"), library);
    python.runPython("import importlib, sys; importlib.invalidate_caches(); sys.path[0] = '/post'");

    const decoder = new TextDecoder();
    const printer = {
      /** @param {Uint8Array} bytes */
      write(bytes) {
        postMessage({ printed: decoder.decode(bytes, { stream: true }) });
        return bytes.length;
      },
    };
    python.setStdout(printer);
    python.setStderr(printer);
    python.setStdin({ stdin: () => null });
    const harness = python.pyimport("_harness");
    harness.prepare_browser();
    /** @param {object} job */
    return (job) => {
      write("/post", files); // each time, as the last run may have changed them
      return JSON.parse(harness.for_browser(JSON.stringify(job)));
    };
  };

  /** @type {ReturnType<typeof start> | undefined} */
  let started;
  globalThis.onmessage = async ({ data }) => {
    try {
      started ??= start(data.setup);
      const run = await started;
      postMessage({ isRunning: true });
      postMessage({ outcome: run(data.job) });
    } catch (error) {
      postMessage({ crash: `${error}` });
    }
  };
}
