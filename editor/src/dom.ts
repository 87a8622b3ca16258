// Small helpers to find and build the elements of a page.

export function find<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return found;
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
