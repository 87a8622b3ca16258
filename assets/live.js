// Keeps countdowns, news, scoreboards and jobs current. The browser's own clock is never asked:
// the server says how long is left, and we count down from when we heard it.
"use strict";

// With the time that a request takes, news still arrives within ten seconds.
const REFRESH_MS = 9_000;
// A bar that seems unchanged is still fetched this often, to correct its clocks and to find timers begun elsewhere.
const RESYNC_MS = 60_000;
const TIMEOUT_MS = 8_000;
const JOB_REFRESH_MS = 1_000;
const FIELDS = "input:not([type=hidden]), textarea, select";
const FOCUSABLE = "a[href], button, summary, [tabindex]";
const heardAt = new WeakMap();

function tick() {
  for (const clock of all("[data-left]")) {
    if (!heardAt.has(clock)) heardAt.set(clock, performance.now());
    const seconds = Math.max(0, Math.ceil((clock.dataset.left - (performance.now() - heardAt.get(clock))) / 1000));
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    const hours = Math.floor(seconds / 3600);
    const days = Math.floor(hours / 24).toLocaleString(document.documentElement.lang, { style: "unit", unit: "day", unitDisplay: "narrow" });
    clock.textContent = `${hours < 48 ? hours : `${days} ${hours % 24}`}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
    if (seconds === 0) {
      delete clock.dataset.left;
      // Spread out, so that a whole hall does not ask in the same instant.
      setTimeout(() => refresh(true), 200 + Math.random() * 1500);
    }
  }
}

// The server answered, but will not give this page again: the session has ended, or the page is gone.
class Refused extends Error {}

// Gives null if the server says that nothing has changed.
async function fetchPage(address) {
  // The header keeps a page that was left open from keeping its session alive.
  const headers = { "x-refresh": "1" };
  const response = await fetch(address, { headers, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok) throw new Refused(response.statusText);
  if (response.status === 204) return null;
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Each rendering gives its forms new keys, which is no reason to redraw them.
const withoutKeys = (text) => text.replace(/\bkey=[\w.]+/g, "");

function isEdited(field) {
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

// A form that someone is filling in takes the place of its fresh copy.
function keepFormsInUse(old, fresh) {
  const addressOf = (form) => withoutKeys(form.getAttribute("action") ?? "");
  const isInUse = (form) => all(FIELDS, form).some((field) => field === document.activeElement || isEdited(field));
  for (const form of all("form", old).filter(isInUse)) {
    const copy = all("form", fresh).find((other) => addressOf(other) === addressOf(form));
    copy?.replaceWith(form);
  }
}

// The focus goes back to the same field, or to the link or button that stands for the same thing.
function restoreFocus(region, focused) {
  const identity = (element) => [element.tagName, element.getAttribute("href") ?? element.textContent, element.value].join();
  const twin = () => all(FOCUSABLE, region).find((element) => identity(element) === identity(focused));
  (focused.isConnected ? focused : twin())?.focus({ preventScroll: true });
}

function swap(old, fresh) {
  if (!old || !fresh) return;
  showLocalTimes(fresh);
  const opened = all("details[open] > summary", old).map((summary) => summary.textContent);
  for (const summary of all("details > summary", fresh)) summary.parentElement.open ||= opened.includes(summary.textContent);
  for (const button of all("[data-copy]", fresh)) button.hidden = false;
  // Leave what has not changed alone, so that a screen reader does not repeat it.
  if (withoutKeys(old.innerHTML) === withoutKeys(fresh.innerHTML)) return;

  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  keepFormsInUse(old, fresh);
  old.replaceChildren(...fresh.childNodes);
  document.dispatchEvent(new Event("added"));
  if (focused) restoreFocus(old, focused);
}

// The reason is "away", "refused", or nothing when the page is current.
function showStale(reason) {
  const sign = document.getElementById("stale");
  const text = reason ? sign.dataset[reason] : "";
  sign.hidden = !reason;
  if (sign.textContent !== text) sign.textContent = text;
}

let barFetchedAt = performance.now();

// A round's first page is redrawn whole, and so needs no reload when the round starts.
const isRedrawnWhole = document.querySelector("#round[data-live]") !== null;

// Returns whether anything but the clocks has changed.
async function refreshBar(status, isForced, wholePage) {
  const isDue = isForced || performance.now() - barFetchedAt > RESYNC_MS;
  const page = wholePage ?? await fetchPage(status.dataset.source + (isDue ? "" : `?seen=${status.dataset.digest}`));
  if (!page) return false;
  barFetchedAt = performance.now();
  const fresh = page.getElementById("status");
  if (fresh.dataset.reader !== status.dataset.reader) throw new Refused("another account");
  const hasWork = all("input:not([type=hidden]), textarea").some(isEdited);
  if (fresh.dataset.phase !== status.dataset.phase && !hasWork && !isRedrawnWhole) location.reload();
  const hasChanged = fresh.dataset.digest !== status.dataset.digest;
  Object.assign(status.dataset, fresh.dataset);
  swap(status.querySelector(".contest-bar"), fresh.querySelector(".contest-bar"));
  if (hasChanged) swap(status.querySelector("#announcements"), fresh.querySelector("#announcements"));
  showUnread();
  return hasChanged;
}

async function refresh(everything) {
  try {
    // Whatever was missed while the server was away is fetched now.
    everything ||= !document.getElementById("stale").hidden;
    const status = document.getElementById("status");
    // At the start a whole hall asks at once, so each asks only once.
    const wholePage = everything && isRedrawnWhole ? await fetchPage(location.href) : null;
    if (status && (await refreshBar(status, everything, wholePage))) everything = true;
    // A tab that nobody looks at needs only the news, for its title.
    const regions = document.hidden ? [] : all(everything ? "[data-live]" : "[data-live=always]");
    const page = wholePage ?? (regions.length && (await fetchPage(location.href)));
    for (const region of regions) swap(region, page.getElementById(region.id));
    tick();
    showStale();
  } catch (error) {
    showStale(error instanceof Refused ? "refused" : "away");
  }
}

// Once the job has ended, its address leads elsewhere. Unlike a plain reload, this outlasts a server that is away.
async function followJob(job) {
  try {
    swap(job, (await fetchPage(location.href)).getElementById("job"));
    showStale();
  } catch (error) {
    // Any answer but the job's own page means that the job has ended, or is no longer kept.
    if (error instanceof Refused) return location.reload();
    showStale("away");
  }
  setTimeout(() => followJob(job), JOB_REFRESH_MS);
}

for (const job of all("#job")) followJob(job);

// A refused device goes on to its page as soon as staff have released it.
if (document.getElementById("refused")) {
  setInterval(() => fetchPage(location.href).then(() => location.reload(), () => {}), 2 * JOB_REFRESH_MS);
}

if (document.querySelector("#status, [data-live]")) {
  tick();
  setInterval(tick, 250);
  setInterval(() => refresh(false), REFRESH_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh(true));
  document.addEventListener("handed-in", () => refresh(true));
  // Taking all inputs is a download, which starts timers and leaves the page as it is.
  document.addEventListener("submit", ({ target }) => {
    if (!target.closest("#take-all")) return;
    for (const delay of [1_000, 5_000, 15_000]) setTimeout(() => refresh(true), delay);
  });
}
