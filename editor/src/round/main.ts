// The form for homework and contests. It works without this script, which adds the search for problems, proposes a
// title and a due date, and keeps saying what saving would do.
import { find } from "../dom";
import { startOpeningTimes } from "./opens";
import { startPicker } from "./picker";

/** It is in `assets/site.js`. */
declare function showLocalTimes(root: Element): void;

const PAUSE_MS = 250;

const form = find("#form", HTMLFormElement);
const summary = find("#summary", HTMLElement);
const title = find("[name=title]", HTMLInputElement);
const summarise = find("#summarise", HTMLButtonElement);

function proposeDueDate(field: HTMLInputElement): void {
  const day = new Date();
  day.setDate(day.getDate() + 7);
  const two = (number: number) => String(number).padStart(2, "0");
  field.value ||= `${day.getFullYear()}-${two(day.getMonth() + 1)}-${two(day.getDate())}T21:00`;
}

const problemTitles = () => [...form.querySelectorAll("#chosen label")].map((label) => label.textContent.trim()).slice(0, 3).join(", ");
let proposedTitle = problemTitles();

/** Until someone types a title of their own. A test's title must not give its problems away. */
function proposeTitle(): void {
  if (form.querySelector("[name=end]") && ["", proposedTitle].includes(title.value)) title.value = proposedTitle = problemTitles();
}

let asking: AbortController | undefined;

async function refreshSummary(): Promise<void> {
  asking?.abort();
  asking = new AbortController();
  summary.ariaBusy = "true";
  const body = new URLSearchParams([...new FormData(form)].flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : [])));
  const reply = await fetch(summarise.formAction, { method: "POST", body, signal: asking.signal });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  summary.replaceChildren(...(page.querySelector("#summary, .notice h1 + p")?.childNodes ?? []));
  summary.ariaBusy = "false";
  showLocalTimes(summary);
}

let pause: ReturnType<typeof setTimeout> | undefined;

function refreshSoon(): void {
  clearTimeout(pause);
  // What stands there would be out of date. Saving itself reports a server that is away.
  const forget = (error: unknown) => (error instanceof DOMException && error.name === "AbortError") || summary.replaceChildren();
  pause = setTimeout(() => void refreshSummary().catch(forget), PAUSE_MS);
}

/** What was filled in goes along to the form for another purpose. */
function carryOver(link: HTMLAnchorElement): void {
  const address = new URL(link.href);
  address.hash = new URLSearchParams({ title: title.value === proposedTitle ? "" : title.value, problems: chosenProblems().join(",") }).toString();
  link.href = address.href;
}

const chosenProblems = () => [...form.querySelectorAll<HTMLInputElement>("#chosen :checked")].map((box) => box.value);

startPicker();
startOpeningTimes();
const carried = new URLSearchParams(location.hash.slice(1));
title.value ||= carried.get("title") ?? "";
for (const slug of carried.get("problems")?.split(",") ?? []) {
  form.querySelector<HTMLElement>(`#offered [value="${CSS.escape(slug)}"]`)?.click();
}
for (const link of document.querySelectorAll<HTMLAnchorElement>("a[href*='purpose=']")) link.addEventListener("click", () => carryOver(link));
summarise.hidden = true;
for (const field of form.querySelectorAll<HTMLInputElement>("[name=end]")) proposeDueDate(field);
form.addEventListener("change", ({ target }) => target !== title && proposeTitle());
form.addEventListener("change", refreshSoon);
form.addEventListener("input", ({ target }) => target instanceof HTMLInputElement && target.name && refreshSoon());
refreshSoon();
