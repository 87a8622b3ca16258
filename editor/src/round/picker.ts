// Picks a round's problems by searching their titles, and puts them in order.
import { element, find } from "../dom";

const picker = find("#picker", HTMLElement);
const chosen = find("#chosen", HTMLElement);
const offered = find("#offered", HTMLElement);
const search = find("#search", HTMLInputElement);

const plain = (text: string) => text.normalize("NFKC").toLowerCase();
const itemsOf = (list: HTMLElement) => [...list.querySelectorAll("li")];

function filter(): void {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  for (const item of itemsOf(offered)) {
    const described = plain(`${item.textContent} ${item.dataset.words ?? ""}`);
    item.hidden = words.length === 0 ? "unsuggested" in item.dataset : !words.every((word) => described.includes(word));
  }
  offered.hidden = itemsOf(offered).every((item) => item.hidden);
  find("#unmatched", HTMLElement).hidden = !offered.hidden || (words.length === 0 && itemsOf(chosen).length > 0);
}

function addArrows(item: HTMLElement): void {
  const arrow = (sign: string, label: string | undefined, move: () => void) => {
    const button = Object.assign(element("button", "quiet", sign), { type: "button", ariaLabel: label });
    button.addEventListener("click", () => {
      move();
      button.focus();
      picker.dispatchEvent(new Event("change", { bubbles: true }));
    });
    return button;
  };
  item.append(
    arrow("↑", picker.dataset.up, () => item.previousElementSibling?.before(item)),
    arrow("↓", picker.dataset.down, () => item.nextElementSibling?.after(item)),
  );
}

/** Moves a problem to the list that its tick stands for. */
function place(box: HTMLInputElement): void {
  const item = box.closest("li");
  if (!item) return;
  for (const arrow of item.querySelectorAll("button")) arrow.remove();
  if (box.checked) {
    addArrows(item);
    chosen.append(item);
  } else {
    offered.prepend(item);
  }
}

export function startPicker(): void {
  search.hidden = false;
  // Going Back to the page restores the ticks, and not the places.
  for (const box of picker.querySelectorAll<HTMLInputElement>("#chosen input, #offered :checked")) place(box);
  filter();
  search.addEventListener("input", filter);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Enter would save the round.
    event.preventDefault();
    if (search.value.trim()) offered.querySelector<HTMLElement>("li:not([hidden]) input")?.click();
  });
  picker.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.type !== "checkbox") return;
    const wasSearching = search.value !== "";
    place(target);
    search.value = "";
    filter();
    (wasSearching ? search : target).focus({ preventScroll: true });
  });
}
