import type { Reading } from "../../scoring/reading/reading.js";

/** The prompt with each paste changed. */
export function withPastes({ text, pastes }: Reading, change: (paste: string) => string): string {
  const parts = pastes.map((paste, index) => text.slice(pastes[index - 1]?.end ?? 0, paste.start) + change(paste.text));
  return parts.join("") + text.slice(pastes.at(-1)?.end ?? 0);
}
