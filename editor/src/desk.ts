// What Run and Hand in work with, and the list in which they say what came of it.
import type { Code } from "./code";
import { element } from "./dom";
import type { Python } from "./python";

/** An input to try without the judge. */
export interface Trial {
  title: string;
  input: string;
  expected: string | null;
}

export interface Desk {
  python: Python;
  code: Code;
  /** As it was when the button was pressed. */
  source: string;
  stop: AbortSignal;
  /** Adds a row to the list. */
  add: (name: string) => Row;
  /** Starts more work, once this has ended. */
  later: (work: (desk: Desk) => Promise<void>) => void;
  tryAgain: (trial: Trial) => void;
  /** Tells the draft that its source is about to be sent. */
  noteSent: () => void;
}

/** One input or test, with its state and all that is said of it. */
export class Row {
  readonly #badge = element("span", "badge");
  readonly #aside = element("span", "aside");
  readonly element: HTMLElement;

  constructor(name: string) {
    this.element = element("div", "outcome stack", element("p", "head", element("b", "", name), this.#badge, this.#aside));
  }

  /** `tone` is a verdict's class. */
  state(label: string, tone = "", ...aside: (Node | string)[]): this {
    this.#badge.textContent = label;
    this.#badge.className = `badge ${tone}`;
    this.#aside.replaceChildren(...aside);
    return this;
  }

  say(...content: (HTMLElement | string)[]): this {
    this.element.append(...content.map((part) => (typeof part === "string" ? element("p", "", part) : part)));
    return this;
  }
}
