// What the server has told the page.
import { find } from "./dom";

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

export const card = find("#workplace", HTMLElement);
export const setup = JSON.parse(card.dataset.setup ?? "") as Setup;
const words = JSON.parse(card.dataset.words ?? "") as Record<string, string>;

/** A message of `locales/LANGUAGE/editor.ftl`, without the `editor-` of its id. */
export function say(id: string, values: Record<string, string | number> = {}): string {
  return (words[`editor-${id}`] ?? id).replace(/\{\$(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
}
