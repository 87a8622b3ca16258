// The program in the editor, kept in this browser. The next person at a shared computer can open the browser's storage,
// so a draft is encrypted with a key that the server gives only to its owner. A visitor's lasts as long as the tab.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, managedNonce } from "@noble/ciphers/utils.js";
import { decode, encode, setup } from "./page";

const MOST_SEEN = 200;

export interface Draft {
  source: string;
  /** The ids of submissions that this draft has come after. Any other was handed in on another computer. */
  seen: string[];
}

const cipher = setup.draft_key === null ? null : managedNonce(xchacha20poly1305)(hexToBytes(setup.draft_key));
const name = JSON.stringify(["outjudge-draft", setup.login, setup.contest, setup.problem]);
const storage = () => (cipher ? localStorage : sessionStorage);

export function loadDraft(): Draft | null {
  try {
    const stored = hexToBytes(storage().getItem(name) ?? "");
    return JSON.parse(decode(cipher?.decrypt(stored) ?? stored)) as Draft;
  } catch {
    // There is none, or it is that of an earlier account with this login.
    return null;
  }
}

/** Returns false if the browser keeps nothing. */
export function saveDraft({ source, seen }: Draft): boolean {
  const plain = encode(JSON.stringify({ source, seen: seen.slice(-MOST_SEEN) } satisfies Draft));
  try {
    storage().setItem(name, bytesToHex(cipher?.encrypt(plain) ?? plain));
    return true;
  } catch {
    return false;
  }
}
