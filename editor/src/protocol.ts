// What the page and the worker that runs Python say to each other.

export type Bytes = Uint8Array<ArrayBuffer>;

/** The worker may fetch nothing, so the page hands it Python's files, by name. */
export interface Start {
  kind: "start";
  files: Record<string, Blob>;
}

export interface Job {
  kind: "run";
  source: string;
  input: Bytes;
  /** In bytes. */
  mostOutput: number;
  /** Each line is then reported at once, so that it is there to read if the program has to be stopped. */
  isWatched: boolean;
}

export interface Crash {
  /** The exception's class, such as `NameError`. */
  name: string;
  message: string;
  /** In the pupil's program, from 1. */
  line: number | null;
  traceback: string;
}

export type Ending =
  | { kind: "printed"; output: Bytes }
  | { kind: "crashed"; crash: Crash }
  /** After these the interpreter is of no more use. */
  | { kind: "flooded" | "too-deep" | "broken" | "stopped" };

export type Stream = "output" | "errors";

export type Reply =
  | { kind: "ready" }
  | { kind: "wrote"; stream: Stream; bytes: Bytes }
  | { kind: "ended"; ending: Ending };
