// Conveniences only: every page works without this file.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Each is run for the page, and again for whatever is added to it. It sees each element once.
const enhancements = [];
function enhance(selector, change) {
  const seen = new WeakSet();
  const run = () => all(selector).filter((element) => !seen.has(element) && seen.add(element)).forEach(change);
  enhancements.push(run);
  run();
}
document.addEventListener("added", () => enhancements.forEach((run) => run()));

enhance("[data-copy]", (button) => {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const text = button.closest(".copyable").querySelector("pre");
    // The clipboard API is missing over plain HTTP, which is how a classroom reaches us.
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(text.textContent);
    } else {
      getSelection().selectAllChildren(text);
      document.execCommand("copy");
    }
    button.textContent = button.dataset.copy;
    setTimeout(() => (button.textContent = label), 1500);
  });
});

enhance(".drop", (zone) => {
  const input = zone.querySelector("input");
  const checkSize = () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(size > Number(input.dataset.limit) ? input.dataset.tooLarge : "");
    input.reportValidity();
    if (pasted) pasted.value = "";
    input.required = true;
  };
  input.addEventListener("change", checkSize);
  // The form takes a file or pasted text, so the later of the two clears the other.
  const pasted = input.form.querySelector("textarea[name=text]");
  pasted?.addEventListener("input", () => {
    input.value = "";
    input.setCustomValidity("");
    input.required = !pasted.value;
  });
  // Going back to the page may restore pasted text without an input event.
  if (pasted) addEventListener("pageshow", () => (input.required = !pasted.value));
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
});

// What is published is what was previewed.
document.querySelector("#knobs")?.addEventListener("input", () => {
  for (const button of all("#publish button[name=action]")) button.disabled = true;
  document.querySelector("#outdated").hidden = false;
});

// Runs of letters and runs of digits, with a space on each side of each.
const spacedWords = (name) => ` ${(name.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? []).join(" ")} `;

// The option whose test is named in a file's name, as `large` is in `output_large.txt`. In doubt, none.
function namesake(options, fileName) {
  const ofDownload = options.find((option) => fileName.startsWith(option.dataset.file.slice(0, -"in".length)));
  if (ofDownload) return ofDownload;
  // A browser numbers a repeated download as in "answer (1).txt", which says nothing about the test.
  const words = spacedWords(fileName.replace(/\(\d+\)/, ""));
  const named = options.filter((option) => words.includes(spacedWords(option.value)));
  // `hard-01.out` names both `hard-01` and `01`, and means the first.
  return named.find((option) => named.every((other) => spacedWords(option.value).includes(spacedWords(other.value))));
}

// The form and the commands follow the test that was last downloaded or chosen, or that a file is named after.
for (const select of all("select[name=test]")) {
  const first = all("option", select).find((option) => option.defaultSelected);
  const commands = all(".commands pre").map((pre) => [pre, pre.textContent]);
  const follow = () => {
    const option = select.selectedOptions[0];
    for (const box of all("[data-input-of]")) box.hidden = box.dataset.inputOf !== select.value;
    if (!first?.dataset.file || !option.dataset.file) return;
    for (const [pre, text] of commands) {
      pre.textContent = text
        .replace(first.dataset.file, option.dataset.file)
        .replaceAll(`/tests/${first.value}/`, `/tests/${option.value}/`);
    }
  };
  const choose = (test) => {
    select.value = test;
    follow();
    if (!first?.dataset.file || !test) return;
    // With the test in the address, a reload or Back finds the menu as it was left.
    const address = new URL(location);
    address.searchParams.set("test", test);
    history.replaceState(null, "", address);
  };
  select.addEventListener("change", () => choose(select.value));
  select.form.querySelector(".drop input")?.addEventListener("change", ({ target: { files } }) => {
    const option = files.length === 1 && namesake(all("option[data-file]", select), files[0].name);
    if (option) choose(option.value);
  });
  enhance("a[data-test]", (link) => link.addEventListener("click", () => choose(link.dataset.test)));
}

// A large drawing scrolls, since its numbers could not be read if it shrank to fit a phone.
enhance(".canvas > .drawing", (drawing) => {
  drawing.style.minWidth = `${drawing.viewBox.baseVal.width * 0.7}px`;
});

function bringToMiddle(shape, canvas) {
  const [inner, outer] = [shape.getBoundingClientRect(), canvas.getBoundingClientRect()];
  canvas.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y + inner.height / 2 - outer.y - outer.height / 2);
}

enhance(".stepper", (stepper) => {
  const figure = stepper.closest("figure");
  const [slider, steps, moves] = [stepper.querySelector("input"), all(".route > *", figure), all(".moves li", figure)];
  const show = () => {
    const now = slider.valueAsNumber;
    steps.forEach((step, index) => {
      step.classList.toggle("later", index > now);
      step.classList.toggle("now", index === now);
    });
    if (steps[now]) bringToMiddle(steps[now], figure.querySelector(".canvas"));
    stepper.querySelector("output").textContent = `${now} · ${moves[now].textContent}`;
  };
  slider.addEventListener("input", show);
  for (const button of all("button", stepper)) {
    button.addEventListener("click", () => {
      slider.valueAsNumber = (slider.valueAsNumber + Number(button.dataset.by) + steps.length) % steps.length;
      show();
    });
  }
  stepper.hidden = false;
  figure.querySelector(".moves").open = false;
  show();
});

for (const button of all("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// The reveal is stepped with the arrow keys, the space bar or a presenter's clicker.
if (document.querySelector(".reveal")) {
  const directions = { ArrowRight: "next", PageDown: "next", " ": "next", ArrowLeft: "prev", PageUp: "prev" };
  addEventListener("keydown", (event) => {
    const link = document.querySelector(`.reveal a[rel=${directions[event.key]}]`);
    if (!link || event.altKey || event.metaKey) return;
    event.preventDefault();
    link.click();
  });
}

for (const field of all("input[name=timezone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// Messages are plain text, with their times in UTC. Those become time elements, so that a page has one zone.
function markTimesInText(root) {
  const utcTime = /(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d) UTC(?: \(\d{4}-[^)]+\))?/;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const found = utcTime.exec(text.data);
    if (!found || text.parentElement.closest("time, pre, code, textarea, option, title, .written, .versus")) continue;
    // A statement is its author's, but the notices above it are ours.
    if (text.parentElement.closest(".prose") && !text.parentElement.closest(".callout")) continue;
    const written = text.splitText(found.index);
    written.splitText(found[0].length);
    written.replaceWith(Object.assign(document.createElement("time"), { dateTime: `${found[1]}T${found[2]}Z` }));
  }
}

// Only the time zone comes from the browser.
function showLocalTimes(root) {
  markTimesInText(root);
  const format = { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" };
  for (const time of all("time[datetime]", root)) {
    const date = new Date(time.dateTime);
    const second = date.getSeconds() === 0 ? undefined : "2-digit";
    time.textContent = date.toLocaleString(document.documentElement.lang, { ...format, second });
  }
}
showLocalTimes(document);
