// What the server has told the page, and small helpers to build on it.

/** See `Setup` in `src/web/pages/editor.rs`. */
export interface Setup {
  problem: string;
  contest: string | null;
  login: string | null;
  /** In hexadecimal. It is the account's own, and a visitor has none. */
  draft_key: string | null;
  starter_url: string | null;
  /** The id of the last submission that came with a Python source. */
  last_source: string | null;
  /** Whether the judge answers inputs of the reader's own. */
  solves: boolean;
  /** Whether an output that differs from the sample's can be right. */
  has_many_answers: boolean;
  largest_upload: number;
  login_url: string;
}

export function find<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return found;
}

export const card = find("#workplace", HTMLElement);
export const setup = JSON.parse(card.dataset.setup ?? "") as Setup;
const words = JSON.parse(card.dataset.words ?? "") as Record<string, string>;

/** A message of `locales/LANGUAGE/editor.ftl`, without the `editor-` of its id. */
export function say(id: string, values: Record<string, string | number> = {}): string {
  return (words[`editor-${id}`] ?? id).replace(/\{\$(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
}

type Child = Node | string | false | null | undefined;

/** Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, classes: string, ...children: Child[]) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function button(label: string, act: () => void): HTMLButtonElement {
  const made = element("button", "plain small", label);
  made.type = "button";
  made.addEventListener("click", act);
  return made;
}

export function link(label: string, address: string): HTMLAnchorElement {
  return Object.assign(element("a", "small", label), { href: address });
}

export const encode = (text: string) => new TextEncoder().encode(text);
export const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
