/**
 * Runs `work` with a signal that aborts after `seconds`, or when `outer` does.
 * From then on the result is `late()`, whether or not the work heeds the signal.
 */
export async function withDeadline<Value>(
  { seconds, outer, late }: { seconds: number; outer?: AbortSignal; late(): Value },
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  if (outer?.aborted) return late();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const expired = new Promise((resolve) => controller.signal.addEventListener("abort", resolve)).then(late);
  const timer = setTimeout(abort, seconds * 1000);
  outer?.addEventListener("abort", abort);
  try {
    return await Promise.race([expired, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", abort);
  }
}
