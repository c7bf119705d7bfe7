/** The caller's mistake, not ours: the command prints `message` as one line and exits 2. */
export class InputError extends Error {
  override name = "InputError";

  constructor(
    /** Stable across releases, unlike the message. */
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error ? String(error.code) : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
