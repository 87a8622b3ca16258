// The program in the editor, kept in this browser. The next person at a shared computer can open the browser's storage,
// so a draft is encrypted with a key that the server gives only to its owner. A visitor's lasts as long as the tab.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, hexToBytes, managedNonce } from "@noble/ciphers/utils.js";
import { decode, encode } from "./dom";
import { setup } from "./page";

const MOST_KNOWN = 4;

export interface Draft {
  source: string;
  /** The last sources that were sent or opened here. Any other that the judge has was handed in on another computer. */
  known: string[];
  /** What stood here before such a source took its place. */
  displaced?: string;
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
export function saveDraft(draft: Draft): boolean {
  const plain = encode(JSON.stringify(draft));
  try {
    storage().setItem(name, bytesToHex(cipher?.encrypt(plain) ?? plain));
    return true;
  } catch {
    return false;
  }
}

/** Another tab may have sent something meanwhile, so this begins from what is stored. */
export function knownWith(source?: string): string[] {
  const stored = loadDraft()?.known ?? [];
  return source === undefined ? stored : [...stored.filter((other) => other !== source), source].slice(-MOST_KNOWN);
}
