// Runs programs in Pyodide. The policy that this file is served with lets it, and them, reach nothing at all.
import { loadPyodide, type Lockfile, type PyodideAPI } from "pyodide";
import lockFile from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Bytes, Crash, Ending, Job, Reply, Start, Stream } from "../protocol";
import cures from "./cures.py";
import runner from "./runner.py";

/** So much of each stream is reported while the program runs. A page cannot show more, or take it faster. */
const MOST_REPORTED_BYTES = 16 * 1024;
const MOST_REPORTS = 1000;

function reply(message: Reply): void {
  postMessage(message);
}

/** Collects what a program writes to one stream. */
function recorder(stream: Stream, most: number) {
  const chunks: Bytes[] = [];
  let size = 0;
  function write(buffer: Uint8Array): number {
    if (size > most) return buffer.length;
    const bytes = buffer.slice();
    if (size < MOST_REPORTED_BYTES && chunks.length < MOST_REPORTS) {
      reply({ kind: "wrote", stream, bytes: bytes.slice(0, MOST_REPORTED_BYTES) });
    }
    chunks.push(bytes);
    size += bytes.length;
    // The page ends the worker when it hears this.
    if (size > most) reply({ kind: "ended", ending: { kind: "flooded" } });
    return bytes.length;
  }
  return { write, whole: () => new Blob(chunks).arrayBuffer() };
}

let output = recorder("output", 0);
let errors = recorder("errors", 0);

async function start({ files }: Start): Promise<PyodideAPI> {
  globalThis.fetch = (address) => {
    const name = (address instanceof Request ? address.url : address.toString()).split("/").pop() ?? "";
    const file = files[name];
    return file ? Promise.resolve(new Response(file)) : Promise.reject(new TypeError("There is no network here."));
  };
  const lockFileContents = { info: lockFile.info, packages: {} } as Lockfile;
  const python = await loadPyodide({ indexURL: "/", lockFileContents, createPyodideModule, jsglobals: {} });
  python.setStdout({ write: (buffer: Uint8Array) => output.write(buffer) });
  python.setStderr({ write: (buffer: Uint8Array) => errors.write(buffer) });
  python.FS.mkdir("/judge");
  python.FS.writeFile("/judge/_cures.py", cures);
  python.FS.writeFile("/judge/_runner.py", runner);
  python.runPython("import sys; sys.path.append('/judge'); import _cures; _cures.apply(); import _runner");
  return python;
}

async function run(python: PyodideAPI, job: Job): Promise<Ending> {
  output = recorder("output", job.mostOutput);
  errors = recorder("errors", job.mostOutput);
  python.FS.writeFile("/judge/input", job.input);
  python.FS.writeFile("/judge/main.py", job.source);
  try {
    const report = python.runPython(`_runner.run(is_watched=${job.isWatched ? "True" : "False"})`) as string;
    const crash = JSON.parse(report) as Crash | null;
    return crash ? { kind: "crashed", crash } : { kind: "printed", output: new Uint8Array(await output.whole()) };
  } catch (fault) {
    // Chromium and Firefox each have their words for a full stack.
    return { kind: /call stack|recursion/i.test(String(fault)) ? "too-deep" : "broken" };
  }
}

let python: PyodideAPI | undefined;

async function answer(message: Start | Job): Promise<Reply> {
  if (message.kind === "start") {
    python = await start(message);
    return { kind: "ready" };
  }
  return { kind: "ended", ending: python ? await run(python, message) : { kind: "broken" } };
}

onmessage = ({ data }: MessageEvent<Start | Job>) => {
  answer(data).then(reply, reportError);
};
