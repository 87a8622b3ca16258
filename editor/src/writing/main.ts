// The form in which a problem is written. It works without this script, which adds code editors, keeps the draft as it
// is typed, previews pages, takes dropped pictures, and runs Try in place.
import { makeEditors, markFailure } from "./boxes";
import { Keeper } from "./keeping";

const PAUSE_MS = 400;

makeEditors(() => document.querySelector<HTMLElement>("#try")?.click());
const form = document.querySelector<HTMLFormElement>("#writing");
const status = document.querySelector<HTMLElement>("#kept");
if (form && status) follow(form, new Keeper(form, status), status);

// A single file is kept only by its button, so leaving it otherwise needs a question.
let isFileUnkept = false;
document.querySelector("#file")?.addEventListener("input", () => (isFileUnkept = true));
document.querySelector("#file")?.addEventListener("submit", () => (isFileUnkept = false));
addEventListener("beforeunload", (event) => {
  if (isFileUnkept) event.preventDefault();
});

function follow(form: HTMLFormElement, keeper: Keeper, status: HTMLElement): void {
  const pages = [...form.querySelectorAll<HTMLTextAreaElement>("textarea[data-page]")];
  let lastPage = pages[0];
  let pause: ReturnType<typeof setTimeout> | undefined;
  let isLeaving = false;

  form.querySelector("#keep")?.remove();
  markFailure(form.querySelector("#refusal, #tried .refusal")?.textContent ?? "");

  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "file") return;
    keeper.noteTyping();
    clearTimeout(pause);
    const page = pages.find((box) => box === target);
    pause = setTimeout(() => void (page ? showPreview(keeper, page) : keeper.keep()), PAUSE_MS);
  });
  addEventListener("beforeunload", (event) => {
    if (keeper.hasUnkept && !isLeaving) event.preventDefault();
  });
  form.addEventListener("submit", (event) => {
    if (isLeaving) return;
    event.preventDefault();
    clearTimeout(pause);
    const { submitter } = event;
    if (submitter?.id === "try") return void runTrial(form, keeper, status);
    void keeper.idle().then(() => {
      isLeaving = true;
      // A form cannot be sent from within the event that announced it.
      setTimeout(() => form.requestSubmit(submitter));
    });
  });
  addEventListener("pageshow", () => (isLeaving = false));

  const chooser = form.querySelector<HTMLInputElement>("[name=picture]");
  chooser?.addEventListener("change", () => {
    if (lastPage) void addPictures(keeper, lastPage, [...(chooser.files ?? [])]);
    chooser.value = "";
  });
  for (const page of pages) {
    const take = (event: Event, carried: DataTransfer | null) => {
      page.classList.remove("over");
      // Text that is copied from a document comes with a picture of itself.
      if (!carried?.files.length || (event.type === "paste" && carried.types.includes("text/plain"))) return;
      event.preventDefault();
      void addPictures(keeper, page, [...carried.files]);
    };
    page.addEventListener("focus", () => (lastPage = page));
    page.addEventListener("dragenter", () => page.classList.add("over"));
    page.addEventListener("dragleave", () => page.classList.remove("over"));
    page.addEventListener("drop", (event) => take(event, event.dataTransfer));
    page.addEventListener("paste", (event) => take(event, event.clipboardData));
  }
}

async function showPreview(keeper: Keeper, page: HTMLTextAreaElement): Promise<void> {
  const preview = (await keeper.keep({ preview: page.name }))?.preview;
  if (!preview) return;
  const warning = (textContent: string) => Object.assign(document.createElement("p"), { className: "callout late small", textContent });
  // The server has taken out of it whatever is not safe.
  const typeset = Object.assign(document.createElement("div"), { className: "prose", innerHTML: preview.html });
  document.getElementById(`preview-${page.name}`)?.replaceChildren(...preview.warnings.map(warning), typeset);
}

async function addPictures(keeper: Keeper, page: HTMLTextAreaElement, pictures: File[]): Promise<void> {
  for (const picture of pictures) {
    const name = (await keeper.keep({ picture }))?.picture;
    if (!name) return;
    page.setRangeText(`\n\n![](${name})\n\n`, page.selectionEnd, page.selectionEnd, "end");
  }
  await showPreview(keeper, page);
}

async function runTrial(form: HTMLFormElement, keeper: Keeper, status: HTMLElement): Promise<void> {
  if (!(await keeper.keep())) return;
  status.textContent = form.dataset.trying ?? "";
  const html = await fetch(`${location.pathname}?try=1`).then((response) => response.text(), () => "");
  const tried = new DOMParser().parseFromString(html, "text/html").getElementById("tried");
  status.textContent = (tried ? form.dataset.kept : form.dataset.away) ?? "";
  if (!tried) return;
  form.querySelector("#refusal")?.remove();
  document.querySelector(".flash-refusal")?.remove();
  document.getElementById("tried")?.replaceWith(tried);
  markFailure(tried.querySelector(".refusal")?.textContent ?? "");
  tried.scrollIntoView({ block: "nearest" });
}
