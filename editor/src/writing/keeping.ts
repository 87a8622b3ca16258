// Keeps the draft on the server while it is typed.

/** See `Kept` in `src/web/staff/writing/form.rs`. */
export interface Kept {
  seen: string;
  preview: { html: string; warnings: string[] } | null;
  picture: string | null;
}

export interface Extras {
  /** The name of a page's field. */
  preview?: string;
  picture?: File;
}

export class Keeper {
  readonly #form: HTMLFormElement;
  readonly #status: HTMLElement;
  /** One request follows another, since each must know what the last has stored. */
  #queue: Promise<unknown> = Promise.resolve();
  #typed = 0;
  #stored = 0;

  constructor(form: HTMLFormElement, status: HTMLElement) {
    this.#form = form;
    this.#status = status;
  }

  get hasUnkept(): boolean {
    return this.#typed > this.#stored;
  }

  noteTyping(): void {
    this.#typed += 1;
    this.#status.textContent = "";
  }

  /** Ends when no request is under way. */
  idle(): Promise<unknown> {
    return this.#queue;
  }

  /** Gives null, and says why, if the draft could not be kept. */
  keep(extras: Extras = {}): Promise<Kept | null> {
    const keeping = this.#queue.then(() => this.#send(extras)).catch(() => this.#say(this.#form.dataset.away, true));
    this.#queue = keeping;
    return keeping;
  }

  async #send({ preview, picture }: Extras): Promise<Kept | null> {
    // The form has buttons named "action", which hide the property of that name.
    const address = new URL(this.#form.getAttribute("action") ?? "", location.href);
    const query = new URLSearchParams({ seen: address.searchParams.get("seen") ?? "", ...(preview && { preview }) });
    const body = new FormData(this.#form);
    body.delete("picture");
    if (picture) body.append("picture", picture);
    const typed = this.#typed;
    const headers = { accept: "application/json", "accept-language": document.documentElement.lang };
    const response = await fetch(`${address.pathname}/keep?${query.toString()}`, { method: "POST", body, headers, redirect: "error" });
    if (!response.ok) return this.#say(((await response.json()) as { error: { message: string } }).error.message, true);
    const kept = (await response.json()) as Kept;
    address.searchParams.set("seen", kept.seen);
    this.#form.setAttribute("action", address.href);
    this.#stored = typed;
    this.#say(this.#form.dataset.kept, false);
    return kept;
  }

  #say(words: string | undefined, isTrouble: boolean): null {
    this.#status.textContent = words ?? "";
    this.#status.classList.toggle("wrong", isTrouble);
    return null;
  }
}
