// Hand in: tries the samples, and then takes each unsolved input, runs the program and uploads the output. It spares
// tries as `outjudge submit` does.
import type { Desk, Row } from "./desk";
import { describeFailure, failureTitle } from "./failures";
import * as judge from "./judge";
import { button, decode } from "./dom";
import { say, setup } from "./page";
import type { Bytes } from "./protocol";
import { unlessStopped } from "./stopping";
import { MOST_TRIAL_OUTPUT } from "./trials";
import { isRight, showReceipt } from "./verdicts";

/** One test alone, or tests that are joined. */
type HandIn = [judge.Test, ...judge.Test[]];

type Outcome = "right" | "not-right" | "must-stop";

/** The tests on which the program had to be stopped. They come last, so that a slow one holds up no other. */
const slow = new Set<string>();

function gather(tests: judge.Test[]): HandIn[] {
  const handIns: HandIn[] = [];
  for (const test of tests) {
    const joined = handIns.find(([first]) => test.joined_as !== null && first.joined_as === test.joined_as);
    if (joined) joined.push(test);
    else handIns.push([test]);
  }
  return handIns;
}

/** Tests that share one verdict for the whole problem are joined under its slug. */
const nameOf = ([first]: HandIn) => (first.joined_as === setup.problem ? say("all-tests") : (first.joined_as ?? first.name));

/** Says how many tries the unsolved tests have left, where a round limits them. */
export function triesLeft({ tests, solved }: judge.Problem): string {
  const limited = gather(tests.filter((test) => typeof test.tries_left === "number" && !test.is_locked && !solved.includes(test.name)));
  const counts = limited.map(([first]) => first.tries_left ?? 0);
  if (counts.length === 0) return "";
  const each = limited.map((handIn, index) => `${nameOf(handIn)} ${counts[index]}`);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  return say("tries-left", { tries: fewest === most ? most : each.length > 3 ? `${fewest}–${most}` : each.join(", ") });
}

function run(desk: Desk, input: Bytes, isSample = false) {
  const mostOutput = isSample ? Math.min(4 * MOST_TRIAL_OUTPUT, setup.largest_upload) : setup.largest_upload;
  return desk.python.run({ source: desk.source, input, mostOutput, isWatched: false }, desk.stop);
}

/** The last report, if the program prints for the inputs that were not solved what it did then. */
async function unchangedReport(desk: Desk, tests: HandIn, history: judge.Sent[]): Promise<judge.Report | null> {
  const spent = history.filter((sent) => !sent.is_struck && ["accepted", "wrong_answer", "partial"].includes(sent.verdict ?? ""));
  const last = tests.flatMap((test) => spent.find((sent) => sent.test === test.name) ?? []);
  // One test alone that is accepted and yet unsolved has an objective to improve.
  const wrong = last.filter((sent) => sent.verdict !== "accepted" || tests.length === 1);
  for (const sent of wrong) {
    const [input, answer] = await Promise.all([judge.bytes(`${sent.url}/input`), judge.bytes(`${sent.url}/answer`)]);
    const { ending } = await run(desk, input);
    if (ending.kind !== "printed" || decode(ending.output) !== decode(answer)) return null;
  }
  return wrong[0] ? judge.report(wrong[0].id) : null;
}

/** Gives null, and says why, if the program fails on an input. */
async function outputsFor(desk: Desk, row: Row, tests: HandIn, inputs: Map<string, Bytes>): Promise<Map<string, Bytes> | null> {
  const outputs = new Map<string, Bytes>();
  for (const [test, input] of inputs) {
    const ran = await run(desk, input, tests[0].is_sample);
    if (ran.ending.kind !== "printed") {
      if (ran.ending.kind === "stopped") slow.add(nameOf(tests));
      const again = button(say("run-again"), () => desk.tryAgain({ title: test, input: decode(input), expected: null }));
      row.state(failureTitle(ran), "wrong", say("not-sent")).say(...describeFailure(ran, desk.code), again);
      return null;
    }
    outputs.set(test, ran.ending.output);
  }
  return outputs;
}

/** What the judge refuses for one test, as when its tries are spent, need not stop the others. */
async function unlessRefused<Result>(row: Row, asking: Promise<Result>): Promise<Result | null> {
  try {
    return await asking;
  } catch (error) {
    row.state(say(error instanceof judge.Refusal ? "not-sent" : "no-reply"), "rejected");
    if (!(error instanceof judge.Refusal)) throw error;
    row.say(error.message);
    return null;
  }
}

async function play(desk: Desk, row: Row, tests: HandIn, problem: judge.Problem): Promise<Outcome> {
  // Taking an input may start a timer.
  await unlessStopped(desk.python.ready(), desk.stop);
  const taken = await unlessRefused(row, judge.take(tests, problem.ends_at));
  if (!taken) return "not-right";
  const inputs = await unlessRefused(row, judge.inputs(taken));
  const outputs = inputs && (await outputsFor(desk, row, tests, inputs));
  let reports: judge.Report[] = [];
  if (outputs) {
    desk.noteSent();
    const receipt = await unlessRefused(row.state(say("sending")), judge.upload(taken, outputs, desk.source));
    if (receipt) await showReceipt(desk, row, receipt, inputs);
    reports = [...(receipt?.reports.values() ?? [])];
  }
  if (reports.some((report) => report.verdict !== "rejected")) return reports.every(isRight) ? "right" : "not-right";
  if (taken.isTimed) row.say(say("timer-runs"));
  return taken.isTimed || desk.stop.aborted ? "must-stop" : "not-right";
}

/** Leaves the choice to the reader, where sending could waste a try. Returns whether it has. */
async function holdBack(desk: Desk, row: Row, tests: HandIn, history: judge.Sent[]): Promise<boolean> {
  const [first] = tests;
  if (first.is_open || first.tries_left === 0) return false;
  const anyway = () => button(say("send-anyway"), () => desk.later((next) => handIn(next, nameOf(tests))));
  if (first.is_withheld) {
    row.state(say("verdict-withheld")).say(say("sent-before"), anyway());
    return true;
  }
  const report = await unchangedReport(desk, tests, history).catch((error: unknown) => {
    if (error instanceof judge.Refusal) return null;
    throw error;
  });
  if (!report) return false;
  row.say(say("unchanged"));
  await showReceipt(desk, row, { reports: new Map([[first.name, report]]), points: null, url: report.url }, new Map());
  row.say(anyway());
  return true;
}

/** With `only`, it sends just that test, whatever came of it before. */
export async function handIn(desk: Desk, only?: string): Promise<void> {
  const [problem] = await Promise.all([judge.problem(), judge.requireSameAccount()]);
  for (const sample of problem.tests.filter((test) => test.is_sample)) {
    const row = desk.add(sample.name).state(say("running"));
    if ((await play(desk, row, [sample], problem)) !== "right") {
      desk.add("").state(say("stopped-at-sample"));
      return;
    }
  }
  const unsolved = gather(problem.tests.filter((test) => !test.is_sample && !test.is_locked && !problem.solved.includes(test.name)));
  const closed = unsolved.filter(([first]) => first.closed_until);
  const wanted = unsolved.filter((tests) => !closed.includes(tests) && (only === undefined || nameOf(tests) === only));
  // A timer that runs must not wait for other tests.
  const place = (tests: HandIn) => (slow.has(nameOf(tests)) ? 2 : Number(!tests[0].is_open));
  wanted.sort((one, other) => place(one) - place(other));
  if (closed.length > 0) desk.add(closed.map(nameOf).join(", ")).state(say("not-sent"), "rejected").say(say("closed"));
  else if (wanted.length === 0) desk.add("").state(say("all-solved"), "accepted");
  const sparesTries = setup.contest !== null && only === undefined;
  const history = sparesTries ? await judge.history() : [];
  for (const tests of wanted) {
    const row = desk.add(nameOf(tests)).state(say("running"));
    if (sparesTries && (await holdBack(desk, row, tests, history))) continue;
    if ((await play(desk, row, tests, problem)) === "must-stop") return;
  }
}
