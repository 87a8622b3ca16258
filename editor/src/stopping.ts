/** Fails as soon as the signal comes. The work itself goes on. */
export function unlessStopped<Result>(work: Promise<Result>, stop: AbortSignal | null): Promise<Result> {
  return new Promise((resolve, reject) => {
    stop?.throwIfAborted();
    const giveUp = () => reject(new Error("stopped"));
    stop?.addEventListener("abort", giveUp);
    void work.then(resolve, reject).finally(() => stop?.removeEventListener("abort", giveUp));
  });
}
