// The judge's API for one problem, as `outjudge submit` uses it too.
import { say, setup } from "./page";
import type { Bytes } from "./protocol";
import { unlessStopped } from "./stopping";

/** Sending the same request again never counts twice. */
const RETRY_AFTER_MS = [500, 1000, 2000, 4000, 8000];

export interface Test {
  name: string;
  is_sample: boolean;
  joined_as: string | null;
  is_locked: boolean;
  /** Practice has these. */
  input_url?: string;
  closed_until?: string | null;
  /** A round has these. */
  is_open?: boolean;
  is_withheld?: boolean;
  tries_left?: number | null;
}

export interface Problem {
  tests: Test[];
  samples: { input: string; answer: string }[];
  solved: string[];
  ends_at?: string;
}

export interface Report {
  id: string;
  url: string;
  /** Null while a round keeps it back. */
  verdict: string | null;
  reason: string | null;
  score: number | null;
  message: string;
  points: number | null;
}

export interface Sent {
  id: string;
  url: string;
  problem: string;
  test: string;
  contest: string | null;
  verdict: string | null;
  is_struck: boolean;
}

/** The inputs of one test, or of joined ones, which wait for their answers. */
export interface Taken {
  inputs: { test: string; input_url: string }[];
  uploadUrl: string;
  isTimed: boolean;
}

/** What became of one hand-in. There is a report for each of its tests, by name. */
export interface Receipt {
  reports: Map<string, Report>;
  points: number | null;
  url: string;
}

interface Attempt {
  id: string;
  input_url: string;
  expires_at: string;
  joined: Taken["inputs"];
}

interface Batch {
  url: string;
  points: number | null;
  files: { test: string; report: Report }[];
}

/** The judge has answered, and the message says why not. */
export class Refusal extends Error {}
export class LoginEnded extends Error {}

const segment = encodeURIComponent;
const inRound = setup.contest === null ? "" : `/contests/${segment(setup.contest)}`;
const PROBLEM = `/api/v1${inRound}/problems/${segment(setup.problem)}`;

let stop: AbortSignal | null = null;

/** Until the next call, this signal ends every request. */
export function stopOn(signal: AbortSignal | null): void {
  stop = signal;
}

/** Gives null if the connection drops, also in the middle of the reply. */
async function exchange(address: string, options: RequestInit): Promise<{ status: number; body: Blob } | null> {
  const headers = { "accept-language": document.documentElement.lang };
  try {
    const response = await fetch(address, { ...options, headers, redirect: "manual" });
    // The judge redirects only to its login page.
    return { status: response.type === "opaqueredirect" ? 401 : response.status, body: await response.blob() };
  } catch {
    options.signal?.throwIfAborted();
    return null;
  }
}

async function causeOf(body: Blob): Promise<{ code: string; message: string }> {
  try {
    return (JSON.parse(await body.text()) as { error: { code: string; message: string } }).error;
  } catch {
    return { code: "unavailable", message: say("refused") };
  }
}

async function request(address: string, options: RequestInit = {}, delays = RETRY_AFTER_MS): Promise<Blob> {
  const signal = stop;
  for (const delay of [...delays, null]) {
    const reply = await exchange(address, { ...options, signal });
    if (reply && reply.status < 300) return reply.body;
    if (reply?.status === 401) throw new LoginEnded();
    if (reply) {
      const { code, message } = await causeOf(reply.body);
      if (reply.status <= 500 || code !== "unavailable") throw new Refusal(message);
    }
    if (delay !== null) await unlessStopped(new Promise((resolve) => setTimeout(resolve, delay)), signal);
  }
  throw new Error(say("away"));
}

async function json<Reply>(address: string, options?: RequestInit): Promise<Reply> {
  return JSON.parse(await (await request(address, options)).text()) as Reply;
}

export const problem = () => json<Problem>(PROBLEM);
export const text = async (address: string) => (await request(address)).text();
export const bytes = async (address: string): Promise<Bytes> => new Uint8Array(await (await request(address)).arrayBuffer());
export const report = (id: string) => json<Report>(`/api/v1/submissions/${id}`);

/** Once a login has ended, practice would go on as a visitor's. Another tab may also have logged someone else in. */
export async function requireSameAccount(): Promise<void> {
  if (setup.login === null) return;
  const { login } = await json<{ login: string }>("/api/v1/me");
  if (login !== setup.login) throw new LoginEnded();
}

/** The reader's latest uploads to this problem here, the newest first. */
export async function history(): Promise<Sent[]> {
  const { submissions } = await json<{ submissions: Sent[] }>("/api/v1/submissions");
  return submissions.filter((sent) => sent.problem === setup.problem && sent.contest === setup.contest);
}

export async function solve(input: string): Promise<string> {
  return (await request(`${PROBLEM}/solve`, { method: "POST", body: input }, [])).text();
}

/** In a round this starts the timer, or goes on with the attempt that is open. */
export async function take([first, ...others]: [Test, ...Test[]], endsAt?: string): Promise<Taken> {
  const address = `${PROBLEM}/tests/${segment(first.name)}`;
  if (setup.contest === null) {
    const inputs = [first, ...others].map((test) => ({ test: test.name, input_url: test.input_url ?? "" }));
    return { inputs, uploadUrl: `${address}/submissions`, isTimed: false };
  }
  const attempt = await json<Attempt>(`${address}/attempts`, { method: "POST" });
  return {
    inputs: [{ test: first.name, input_url: attempt.input_url }, ...attempt.joined],
    uploadUrl: `/api/v1/attempts/${attempt.id}/submissions`,
    isTimed: Date.parse(attempt.expires_at) < Date.parse(endsAt ?? ""),
  };
}

/** By test. */
export async function inputs(taken: Taken): Promise<Map<string, Bytes>> {
  return new Map(await Promise.all(taken.inputs.map(async (one) => [one.test, await bytes(one.input_url)] as const)));
}

export async function upload(taken: Taken, outputs: Map<string, Bytes>, source: string): Promise<Receipt> {
  const body = new FormData();
  for (const [test, output] of outputs) body.append("answer", new Blob([output]), `${test}.out`);
  body.append("source", new Blob([source]), "main.py");
  if (outputs.size === 1) {
    const only = await json<Report>(taken.uploadUrl, { method: "POST", body });
    return { reports: new Map([...outputs.keys()].map((test) => [test, only])), points: only.points, url: only.url };
  }
  const { url, points, files } = await json<Batch>(`${PROBLEM}/submissions`, { method: "POST", body });
  return { reports: new Map(files.map((file) => [file.test, file.report])), points, url };
}
