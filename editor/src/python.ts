// Python as the page sees it: it gets ready by itself, runs one program at a time, and can always be stopped.
import type { Bytes, Ending, Job, Reply, Start, Stream } from "./protocol";
import { WORKER, fetchRuntime } from "./runtime";
import { unlessStopped } from "./stopping";

/** A program that has run so long may have to be stopped, so its interpreter's successor is started. */
const SPARE_AFTER_MS = 1000;

export interface Run {
  ending: Ending;
  /** The start of each stream, however the program ended. */
  shown: Record<Stream, string>;
}

export type State = "loading" | "ready" | "failed";

export class Python {
  #files?: Promise<Start["files"]>;
  #current?: Promise<Worker>;
  #spare?: Promise<Worker>;

  constructor(private readonly show: (state: State) => void) {}

  /** After a failure, the next call tries again. */
  ready(): Promise<Worker> {
    if (this.#current) return this.#current;
    this.show("loading");
    this.#current = this.#spare ?? this.#start();
    this.#spare = undefined;
    this.#current.then(
      () => this.show("ready"),
      () => {
        this.#current = this.#files = undefined;
        this.show("failed");
      },
    );
    return this.#current;
  }

  /** One person's program may have tampered with the interpreter, so the next person's gets a new one. */
  replace(): void {
    void this.#current?.then((worker) => worker.terminate());
    this.#current = undefined;
    void this.ready();
  }

  async run(job: Omit<Job, "kind">, stop: AbortSignal): Promise<Run> {
    const worker = await unlessStopped(this.ready(), stop);
    const written: Record<Stream, Bytes[]> = { output: [], errors: [] };
    const timer = setTimeout(() => void (this.#spare ??= this.#start()), SPARE_AFTER_MS);
    const listening = new AbortController();
    const ending = await new Promise<Ending>((resolve) => {
      stop.addEventListener("abort", () => resolve({ kind: "stopped" }), { signal: listening.signal });
      worker.onerror = () => resolve({ kind: "broken" });
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.kind === "wrote") written[data.stream].push(data.bytes);
        if (data.kind === "ended") resolve(data.ending);
      };
      worker.postMessage({ kind: "run", ...job } satisfies Job);
    });
    listening.abort();
    clearTimeout(timer);
    if (ending.kind !== "printed" && ending.kind !== "crashed") {
      this.replace();
    }
    const text = (stream: Stream) => new Blob(written[stream]).text();
    return { ending, shown: { output: await text("output"), errors: await text("errors") } };
  }

  async #start(): Promise<Worker> {
    const files = await (this.#files ??= fetchRuntime());
    const worker = new Worker(WORKER, { type: "module" });
    await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = reject;
      worker.postMessage({ kind: "start", files } satisfies Start);
    });
    return worker;
  }
}
