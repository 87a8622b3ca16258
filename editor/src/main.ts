// The editor on a problem's page: wires its buttons to Run and Hand in, and keeps the draft.
import { Code } from "./code";
import { type Desk, Row, type Trial } from "./desk";
import { type Draft, knownWith, loadDraft, saveDraft } from "./drafts";
import { handIn, triesLeft } from "./hand_in";
import * as judge from "./judge";
import { type Lead, lastLead, rememberLead } from "./lead";
import { button, element, find, link } from "./dom";
import { card, say, setup } from "./page";
import { Python } from "./python";
import { sampleTrials, tryAll, tryTyped } from "./trials";

/** A longer input is run without being put into the box. */
const LONGEST_TYPED = 100_000;

const runButton = find("#run", HTMLButtonElement);
const handInButton = find("#hand-in", HTMLButtonElement);
const stopButton = find("#stop", HTMLButtonElement);
const status = find("#python", HTMLElement);
const outcomes = find("#outcomes", HTMLElement);
const notice = find("#draft-notice", HTMLElement);
const typedBox = find("#typed", HTMLDetailsElement);
const typed = find("#typed textarea", HTMLTextAreaElement);
const files = find("#files", HTMLElement);

const draft: Draft = loadDraft() ?? { source: "", known: [] };
const words = { label: say("program"), placeholder: say("placeholder") };
const code = new Code(find("#editor", HTMLElement), draft.source, words, {
  run: () => runButton.click(),
  handIn: () => handInButton.click(),
  changed: (source) => {
    draft.source = source;
    keepDraft();
  },
});
const python = new Python((state) => {
  status.dataset.state = state;
  status.textContent = say(`python-${state}`);
});
/** As it was last read, so that Run goes on working without the judge. */
let problem: judge.Problem | null = null;
let working: AbortController | null = null;
/** The wrong case that was last put into the box. */
let wrongCase: Trial | null = null;

function keepDraft(known?: string): void {
  draft.known = knownWith(known);
  if (!saveDraft(draft)) notice.textContent = say("draft-not-kept");
}

function showBusy(isBusy: boolean): void {
  // A disabled button would lose the keyboard's focus.
  for (const one of [runButton, handInButton]) one.setAttribute("aria-disabled", String(isBusy));
  if (document.activeElement === stopButton) runButton.focus();
  stopButton.hidden = !isBusy;
  outcomes.setAttribute("aria-busy", String(isBusy));
}

function describe(error: unknown): HTMLElement {
  if (error instanceof judge.LoginEnded) {
    return element("p", "callout rejected", say("login-ended"), " ", link(say("log-in"), setup.login_url));
  }
  const hasFailed = status.dataset.state === "failed" || !(error instanceof Error);
  return element("p", "callout rejected", hasFailed ? say("python-failed") : error.message);
}

async function start(work: (desk: Desk) => Promise<void>): Promise<void> {
  if (working) return;
  rememberLead("editor");
  code.clearMarks();
  outcomes.replaceChildren();
  if (code.source.trim() === "") return outcomes.append(element("p", "callout", say("no-program")));
  working = new AbortController();
  const [source, stop] = [code.source, working.signal];
  judge.stopOn(stop);
  showBusy(true);
  try {
    await work({
      python,
      code,
      source,
      stop,
      add: (name) => {
        const row = new Row(name);
        outcomes.append(row.element);
        return row;
      },
      later: (next) => void start(next).then(tellPage),
      tryAgain,
      noteSent: () => keepDraft(source),
    });
  } catch (error) {
    if (!stop.aborted) outcomes.append(describe(error));
    // The row that was being worked on has no outcome.
    const unfinished = [...outcomes.querySelectorAll(".head .badge")].filter((badge) => badge.textContent === say("running"));
    for (const badge of unfinished) badge.textContent = say("stopped");
  }
  judge.stopOn(null);
  working = null;
  showBusy(false);
  const first = outcomes.querySelector(".badge:not(.accepted), .callout") ?? outcomes.lastElementChild;
  const row = first?.closest(".outcome") ?? first;
  // A long explanation must not push the program out of sight.
  const isShort = row !== null && row.clientHeight < innerHeight / 2;
  (isShort ? row : (row?.children[1] ?? row))?.scrollIntoView({ block: "nearest" });
}

async function readProblem(): Promise<judge.Problem> {
  problem = await judge.problem();
  find("#tries", HTMLElement).textContent = triesLeft(problem);
  return problem;
}

/** The rest of the page then shows the new points, tries and timers. */
function tellPage(): void {
  document.dispatchEvent(new Event("handed-in"));
  readProblem().catch(() => undefined);
}

function tryAgain(trial: Trial): void {
  if (trial.input.length <= LONGEST_TYPED) {
    typed.value = trial.input;
    typedBox.open = true;
    wrongCase = { ...trial, input: typed.value };
  }
  runButton.focus({ preventScroll: true });
  void start((desk) => tryAll(desk, [trial]));
}

async function run(desk: Desk): Promise<void> {
  const samples = typedBox.open && typed.value !== "" ? [] : sampleTrials(problem ?? (await readProblem()));
  if (samples.length > 0) return tryAll(desk, samples);
  typedBox.open = true;
  return tryTyped(desk, typed.value, wrongCase?.input === typed.value ? wrongCase.expected : null);
}

/** Goes on from what was handed in on another computer, or else begins with the problem's starter code. */
async function openSource(): Promise<void> {
  const before = code.source;
  const fetchText = (address: string | null) => (address === null ? null : judge.text(address).catch(() => null));
  const last = await fetchText(setup.last_source && `/submissions/${setup.last_source}/source`);
  const isFromElsewhere = last !== null && !draft.known.includes(last);
  const source = isFromElsewhere ? last : before === "" ? (last ?? (await fetchText(setup.starter_url))) : null;
  // The reader may have begun to type meanwhile.
  if (source !== null && code.source === before) {
    if (before !== "" && before !== source) draft.displaced = before;
    code.source = source;
    keepDraft(last ?? undefined);
  }
  if (draft.displaced !== undefined) offerDisplaced(draft.displaced);
}

function offerDisplaced(displaced: string): void {
  const choose = (source: string) => {
    delete draft.displaced;
    code.source = source;
    keepDraft();
    notice.replaceChildren();
  };
  const keep = button(say("keep-this"), () => choose(code.source));
  notice.append(say("from-elsewhere"), " ", keep, " ", button(say("back-to-draft"), () => choose(displaced)));
}

function leadWith(lead: Lead): void {
  if (lead === "editor") files.before(card);
  else card.before(files);
  for (const choice of document.querySelectorAll<HTMLElement>("[data-lead]")) {
    choice.setAttribute("aria-pressed", String(choice.dataset.lead === lead));
  }
  // Someone who works with files need not download Python.
  if (lead === "editor") void python.ready();
}

runButton.addEventListener("click", () => void start(run));
handInButton.addEventListener("click", () => void start(handIn).then(tellPage));
stopButton.addEventListener("click", () => working?.abort());
card.addEventListener("focusin", () => void python.ready());
files.addEventListener("submit", () => rememberLead("files"));
typed.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) runButton.click();
});
for (const choice of document.querySelectorAll<HTMLElement>("[data-lead]")) {
  const lead = choice.dataset.lead === "files" ? "files" : "editor";
  choice.addEventListener("click", () => {
    rememberLead(lead);
    leadWith(lead);
  });
}
// A page that the browser has kept may be shown again after its reader has logged out.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

card.hidden = find("#leads", HTMLElement).hidden = false;
leadWith(lastLead());
void openSource();
readProblem().catch(() => undefined);
