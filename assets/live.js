// Keeps countdowns, announcements and scoreboards current. The browser's own clock is never asked:
// the server says how long is left, and we count down from when we heard it.
"use strict";

const REFRESH_MS = 10_000;
const TIMEOUT_MS = 8_000;
const FIELDS = "input:not([type=hidden]), textarea, select";
const FOCUSABLE = "a[href], button, summary, [tabindex]";
const heardAt = new WeakMap();

function tick() {
  for (const clock of all("[data-left]")) {
    if (!heardAt.has(clock)) heardAt.set(clock, performance.now());
    const seconds = Math.max(0, Math.ceil((clock.dataset.left - (performance.now() - heardAt.get(clock))) / 1000));
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    clock.textContent = `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
    if (seconds === 0) {
      delete clock.dataset.left;
      // Spread out, so that a whole hall does not ask in the same instant.
      setTimeout(() => refresh(true), 200 + Math.random() * 1500);
    }
  }
}

// The server answered, but will not give this page again: the session has ended, or the page is gone.
class Refused extends Error {}

async function fetchPage(address) {
  const response = await fetch(address, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok) throw new Refused(response.statusText);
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
  // Leave what has not changed alone, so that a screen reader does not repeat it.
  if (withoutKeys(old.innerHTML) === withoutKeys(fresh.innerHTML)) return;

  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  keepFormsInUse(old, fresh);
  old.replaceChildren(...fresh.childNodes);
  if (focused) restoreFocus(old, focused);
}

// The reason is "away", "refused", or nothing when the page is current.
function showStale(reason) {
  const sign = document.getElementById("stale");
  const text = reason ? sign.dataset[reason] : "";
  sign.hidden = !reason;
  if (sign.textContent !== text) sign.textContent = text;
}

async function refresh(everything) {
  try {
    // Whatever was missed while the server was away is fetched now.
    everything ||= !document.getElementById("stale").hidden;
    const status = document.getElementById("status");
    if (status) {
      const fresh = (await fetchPage(status.dataset.source)).getElementById("status");
      const hasWork = all("input:not([type=hidden]), textarea").some((field) => field.value);
      if (fresh.dataset.phase !== status.dataset.phase && !hasWork) return location.reload();
      everything ||= fresh.dataset.until !== status.dataset.until;
      Object.assign(status.dataset, fresh.dataset);
      for (const part of [".contest-bar", "#announcements"]) swap(status.querySelector(part), fresh.querySelector(part));
    }
    const regions = all(everything ? "[data-live]" : "[data-live=always]");
    const page = regions.length && (await fetchPage(location.href));
    for (const region of regions) swap(region, page.getElementById(region.id));
    tick();
    showStale();
  } catch (error) {
    showStale(error instanceof Refused ? "refused" : "away");
  }
}

if (document.querySelector("#status, [data-live]")) {
  tick();
  setInterval(tick, 250);
  setInterval(() => document.hidden || refresh(false), REFRESH_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh(true));
}
