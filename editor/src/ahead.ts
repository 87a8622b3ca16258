// On the page where a hall waits for its round, Python is fetched ahead, and not by all in the first second.
import { lastLead } from "./lead";
import { WORKER, fetchRuntime } from "./runtime";

async function fetchAhead(): Promise<void> {
  await fetchRuntime();
  for (const script of [WORKER, new URL("editor.js", WORKER)]) await (await fetch(script)).blob();
}

// A problem's page tries again, and says what is wrong.
if (lastLead() === "editor") fetchAhead().catch(() => undefined);
