// Keeps countdowns, announcements and scoreboards current. The browser's own clock is never asked:
// the server says how long is left, and we count down from when we heard it.
"use strict";

const REFRESH_MS = 10_000;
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

async function fetchPage(address) {
  const response = await fetch(address, { redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function swap(old, fresh) {
  if (!old || !fresh || old.contains(document.activeElement)) return;
  showLocalTimes(fresh);
  // Leave what has not changed alone, so that a screen reader does not repeat it.
  if (old.innerHTML !== fresh.innerHTML) old.replaceChildren(...fresh.childNodes);
}

async function refresh(everything) {
  try {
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
  } catch {
    // The server is away for a moment. The next round asks again.
  }
}

if (document.querySelector("#status, [data-live]")) {
  tick();
  setInterval(tick, 250);
  setInterval(() => document.hidden || refresh(false), REFRESH_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh(true));
}
