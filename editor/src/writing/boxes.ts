// Puts a code editor in the place of each text box that holds a program. The box stays, since it is what the form sends.
import { Code } from "../code";

const editors = new Map<string, { code: Code; host: HTMLElement }>();

export function makeEditors(run: () => void): void {
  for (const box of document.querySelectorAll<HTMLTextAreaElement>("textarea[data-file]")) {
    const file = box.dataset.file ?? "";
    const host = Object.assign(document.createElement("div"), { className: "code-box" });
    host.dataset.field = box.name;
    box.after(host);
    box.hidden = true;
    const changed = (source: string) => {
      box.value = source;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    };
    editors.set(file, { host, code: new Code(host, box.value, { label: file, placeholder: "" }, { run, handIn: run, changed }) });
  }
}

/** Marks the line that a failure names, in Python's words or a compiler's. Python names the innermost call last. */
export function markFailure(failure: string): void {
  for (const { code } of editors.values()) code.clearMarks();
  const places = [...failure.matchAll(/File "(?<file>[^"]+)", line (?<line>\d+)|(?<source>[\w./-]+):(?<row>\d+):/g)];
  for (const { groups: place } of failure.includes('File "') ? places.reverse() : places) {
    const named = `/${place?.file ?? place?.source ?? ""}`;
    const [, editor] = [...editors].find(([file]) => named.endsWith(`/${file}`)) ?? [];
    if (!editor) continue;
    editor.host.closest("details")?.setAttribute("open", "");
    editor.code.markLine(Number(place?.line ?? place?.row), failure.trim().split("\n").at(-1) ?? "");
    return;
  }
}
