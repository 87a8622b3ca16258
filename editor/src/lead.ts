// Whether a problem's page leads with the editor or with files. It follows what this browser was last used for.

export type Lead = "editor" | "files";

const KEY = "outjudge-lead";

export function lastLead(): Lead {
  try {
    return localStorage.getItem(KEY) === "files" ? "files" : "editor";
  } catch {
    return "editor";
  }
}

export function rememberLead(lead: Lead): void {
  try {
    localStorage.setItem(KEY, lead);
  } catch {
    // Without storage, each page leads with the editor.
  }
}
