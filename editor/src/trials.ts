// Run: tries the program in the page. Nothing is sent, so nothing is graded and no try is used.
import type { Desk, Trial } from "./desk";
import { box, describeFailure, failureTitle } from "./failures";
import * as judge from "./judge";
import { decode, element, encode } from "./dom";
import { say, setup } from "./page";

export const MOST_TRIAL_OUTPUT = 1 << 20;
const MOST_SHOWN_LINES = 500;
const LONGEST_SHOWN_LINE = 2000;

export function sampleTrials({ samples }: judge.Problem): Trial[] {
  const title = (index: number) => (samples.length > 1 ? `${say("sample")} ${index + 1}` : say("sample"));
  return samples.map(({ input, answer }, index) => ({ title: title(index), input, expected: answer }));
}

const linesOf = (text: string) => text.trimEnd().split(/\r\n?|\n/).map((line) => line.trimEnd());

/** The text, with the line at `marked` set off. */
function shown(lines: string[], marked = -1): (Node | string)[] {
  const start = Math.max(0, marked - MOST_SHOWN_LINES / 2);
  const part = lines.slice(start, start + MOST_SHOWN_LINES).map((line) => line.slice(0, LONGEST_SHOWN_LINE));
  const content = part.flatMap((line, index) => [start + index === marked ? element("mark", "", line) : line, "\n"]);
  return [start > 0 ? "…\n" : "", ...content, start + part.length < lines.length ? "…" : ""];
}

/** Returns whether the program ran to its end. */
async function tryOne(desk: Desk, { title, input, expected }: Trial): Promise<boolean> {
  const row = desk.add(title).state(say("running"));
  const job = { source: desk.source, input: encode(input), mostOutput: MOST_TRIAL_OUTPUT, isWatched: true };
  const run = await desk.python.run(job, desk.stop);
  const output = run.ending.kind === "printed" ? decode(run.ending.output) : run.shown.output;
  const found = linesOf(output);
  const wanted = expected === null ? null : linesOf(expected);
  let differing = -1;
  if (run.ending.kind !== "printed") {
    row.state(failureTitle(run), "wrong").say(...describeFailure(run, desk.code));
  } else if (wanted === null) {
    row.state(say("ran"));
  } else {
    const longer = wanted.length > found.length ? wanted : found;
    differing = longer.findIndex((_, index) => wanted[index] !== found[index]);
    if (differing < 0) row.state(say("same"), "accepted");
    else row.state(say("differs", { line: differing + 1 }), setup.has_many_answers ? "rejected" : "wrong");
    if (output.trim() === "" && differing >= 0) row.say(say("printed-nothing"));
    else if (setup.has_many_answers && differing >= 0) row.say(say("may-be-right"));
  }
  const boxes = [
    box(say("input"), "", ...shown(linesOf(input))),
    wanted && box(say("expected"), "right", ...shown(wanted, differing)),
    box(say("found"), differing < 0 ? "" : "wrong", ...shown(found, differing)),
  ];
  row.say(element("div", "side-by-side", ...boxes));
  if (run.shown.errors) row.say(box(say("errors"), "", run.shown.errors));
  return run.ending.kind === "printed";
}

export async function tryAll(desk: Desk, trials: Trial[]): Promise<void> {
  for (const trial of trials) {
    if (!(await tryOne(desk, trial))) return;
  }
}

/** The judge's solver gives the expected output, where it is open. */
export async function tryTyped(desk: Desk, typed: string, known: string | null): Promise<void> {
  const input = typed === "" || typed.endsWith("\n") ? typed : `${typed}\n`;
  let expected = known;
  let refusal: string | undefined;
  if (expected === null && setup.solves && input !== "") {
    try {
      expected = await judge.solve(input);
    } catch (error) {
      desk.stop.throwIfAborted();
      refusal = error instanceof Error ? error.message : undefined;
    }
  }
  await tryOne(desk, { title: say("typed"), input, expected });
  if (refusal) desk.add(say("expected")).state(say("none")).say(refusal);
}
