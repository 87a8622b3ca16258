// Gives each chosen problem a picker for its own start. They stand for the lines of one field, which is what is sent.

import { element, find } from "../dom";

const lines = find("[name=opens]", HTMLTextAreaElement);
const pickers = element("div", "pair");

function times(): Map<string, string> {
  const pairs = lines.value.split("\n").map((line) => line.split("=").map((part) => part.trim()));
  return new Map(pairs.map(([slug, time]) => [slug ?? "", time ?? ""]));
}

function write(): void {
  const filled = [...pickers.querySelectorAll("input")].filter((picker) => picker.value !== "");
  lines.value = filled.map((picker) => `${picker.dataset.slug} = ${picker.value}\n`).join("");
}

function show(): void {
  const known = times();
  const pickerFor = (box: HTMLInputElement) => {
    const time = known.get(box.value) ?? "";
    // A picker cannot hold the offset of an hour that comes twice.
    const picker = Object.assign(element("input", ""), { type: time.includes(" ") ? "text" : "datetime-local", step: "any", value: time });
    picker.dataset.slug = box.value;
    return element("label", "", box.closest("label")?.textContent ?? "", picker);
  };
  pickers.replaceChildren(...[...document.querySelectorAll<HTMLInputElement>("#chosen :checked")].map(pickerFor));
  write();
}

export function startOpeningTimes(): void {
  lines.hidden = true;
  lines.closest("label")?.after(pickers);
  pickers.addEventListener("change", write);
  find("#picker", HTMLElement).addEventListener("change", show);
  show();
}
