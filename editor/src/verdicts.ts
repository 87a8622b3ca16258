// Shows what the judge made of a hand-in. The explanation is taken from the result's own page, so it is never more or
// less than the round allows.
import type { Desk, Row } from "./desk";
import * as judge from "./judge";
import { button, decode, element, link } from "./dom";
import { say } from "./page";
import type { Bytes } from "./protocol";

const EXPLAINED = ["wrong_answer", "partial"];

export const isRight = (report: judge.Report) => report.verdict === "accepted";

/** The judge's advice on a file that was not graded is for someone who chose that file. */
function messageOf({ reason, message }: judge.Report): string {
  if (reason === "empty") return say("printed-nothing");
  return reason === "other_test" || reason === "stale_input" ? say("ignores-input") : message;
}

async function explanation(desk: Desk, report: judge.Report, test: string, input?: Bytes): Promise<HTMLElement> {
  const page = new DOMParser().parseFromString(await judge.text(report.url), "text/html");
  const result = element("div", "explanation", ...(page.querySelector("#result")?.children ?? []));
  result.querySelector(".verdict")?.remove();
  const again = (text: string, expected: string | null) =>
    button(say("run-again"), () => desk.tryAgain({ title: test, input: text, expected }));
  for (const one of result.querySelectorAll<HTMLElement>("[data-case]")) {
    one.after(again(one.querySelector("pre")?.textContent ?? "", one.dataset.expected ?? null));
  }
  const whole = result.querySelector(".side-by-side");
  if (whole && input) {
    const expected = whole.querySelector(".right pre")?.textContent;
    // The page cuts a long output short.
    whole.after(again(decode(input), expected && !expected.includes("…") ? expected : null));
  }
  return result;
}

/** `inputs` are by test. Of joined tests, the first that is not right is explained. */
export async function showReceipt(desk: Desk, row: Row, receipt: judge.Receipt, inputs: Map<string, Bytes>): Promise<void> {
  const all = [...receipt.reports];
  const shown = all.find(([, report]) => !isRight(report)) ?? all[0];
  if (!shown) return;
  const [test, report] = shown;
  const points = receipt.points ? say("points", { points: Math.round(receipt.points * 1000) / 1000 }) : "";
  row.state(say(`verdict-${report.verdict ?? "withheld"}`), report.verdict ?? "", points, link(say("result"), receipt.url));
  const right = all.filter(([, other]) => isRight(other)).length;
  if (right > 0 && right < all.length) row.say(say("right-of", { right, total: all.length, test }));
  // A right answer needs no words, unless it has an objective to compare.
  if (!isRight(report) || report.score !== null) row.say(messageOf(report));
  if (!EXPLAINED.includes(report.verdict ?? "")) return;
  // The verdict stands, and has its link, whether or not this arrives.
  const explained = await explanation(desk, report, test, inputs.get(test)).catch(() => null);
  if (explained) row.say(explained);
  document.dispatchEvent(new Event("added"));
}
