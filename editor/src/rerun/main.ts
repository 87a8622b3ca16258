// Run them again: runs each of a class's programs on new inputs, and shows those that do not earn what they were given.
import { decode, element, find } from "../dom";
import type { Bytes } from "../protocol";
import { Python } from "../python";

/** See `trials_of` in `src/web/staff/sources.rs`. */
interface Trial {
  test: string;
  /** It gives an input, and grades an output. */
  address: string;
  /** The lowest and the highest credit or objective that count as what the program got in the round. */
  bounds: [number | null, number | null];
  draws: number;
}

/** A pupil's own computer may be much faster than Python in a browser. */
const PATIENCE_MS = 20_000;
const MOST_OUTPUT = 32 << 20;

const card = find("#reruns", HTMLElement);
const start = find("#run-again", HTMLButtonElement);
const state = find("#rerun-state", HTMLElement);
const progress = find("#reruns progress", HTMLProgressElement);
const python = new Python(() => undefined);

function say(id: string, values: Record<string, string | number> = {}): string {
  return (card.dataset[id] ?? "").replace(/\{\$(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
}

async function ask(address: string, options?: RequestInit): Promise<Response> {
  const reply = await fetch(address, { ...options, redirect: "error" });
  if (!reply.ok) throw new Error(`${reply.status}`);
  return reply;
}

const bytesOf = async (address: string): Promise<Bytes> => new Uint8Array(await (await ask(address)).arrayBuffer());

/** What is wrong with the program on this test, if anything is. */
async function tryOn(source: string, { test, address, bounds: [least, most], draws }: Trial): Promise<string | null> {
  let right = 0;
  let crash = "";
  for (let draw = 0; draw < draws; draw++) {
    const input = await bytesOf(`${address}?draw=${draw}`);
    await python.ready();
    const { ending } = await python.run({ source, input, mostOutput: MOST_OUTPUT, isWatched: false }, AbortSignal.timeout(PATIENCE_MS));
    if (ending.kind === "stopped") return say("slow", { test, seconds: PATIENCE_MS / 1000 });
    if (ending.kind === "crashed") crash = ending.crash.message;
    if (ending.kind !== "printed") continue;
    const earned = (await (await ask(`${address}?draw=${draw}`, { method: "POST", body: ending.output })).json()) as number | null;
    right += Number(earned !== null && earned >= (least ?? -Infinity) && earned <= (most ?? Infinity));
  }
  return right === draws ? null : `${say("wrong", { test, right, total: draws })} ${crash}`;
}

async function runAll(): Promise<void> {
  const rows = [...card.querySelectorAll<HTMLElement>("[data-trials]")];
  for (const row of rows) row.hidden = true;
  progress.value = 0;
  state.textContent = say("loading");
  let owner: string | undefined;
  for (const row of rows) {
    const who = row.querySelector("dt")?.textContent;
    if (owner !== undefined && who !== owner) python.replace();
    owner = who;
    const source = decode(await bytesOf(row.dataset.source ?? ""));
    const faults = [];
    for (const trial of JSON.parse(row.dataset.trials ?? "") as Trial[]) {
      faults.push((await tryOn(source, trial).catch(() => say("failed"))) ?? []);
    }
    row.querySelector("ul")?.replaceChildren(...faults.flat().map((fault) => element("li", "", fault)));
    row.hidden = faults.flat().length === 0;
    progress.value += 1;
    state.textContent = `${progress.value} / ${rows.length}`;
  }
  python.replace();
  state.textContent = say("done", { total: rows.length, listed: rows.filter((row) => !row.hidden).length });
}

function showBusy(isBusy: boolean): void {
  start.disabled = isBusy;
  progress.hidden = !isBusy;
  card.ariaBusy = String(isBusy);
}

start.addEventListener("click", () => {
  showBusy(true);
  runAll()
    .catch((error: unknown) => (state.textContent = `${say("failed")} (${error instanceof Error ? error.message : ""})`))
    .finally(() => showBusy(false));
});
