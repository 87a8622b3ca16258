// Fetches Python's files. They lie beside this script, under an address that browsers keep for good.

const FILES = { "pyodide.asm.wasm": "application/wasm", "python_stdlib.zip": "application/zip" };

export const WORKER = new URL("worker.js", import.meta.url);

export async function fetchRuntime(): Promise<Record<string, Blob>> {
  const fetchOne = async ([name, type]: [string, string]) => {
    const response = await fetch(new URL(name, import.meta.url), { priority: "low" });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    return [name, new Blob([await response.arrayBuffer()], { type })] as const;
  };
  return Object.fromEntries(await Promise.all(Object.entries(FILES).map(fetchOne)));
}
