// Apart from the readers, so that listing the choices loads no parser.

export const TRIAGE_FORMATS = ["jsonl", "json", "csv", "lines"] as const;
export type TriageFormat = (typeof TRIAGE_FORMATS)[number];

export const HISTORY_HOSTS = ["claude", "codex"] as const;
export type HistoryHost = (typeof HISTORY_HOSTS)[number];
