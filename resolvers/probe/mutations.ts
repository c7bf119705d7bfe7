export interface ChangedFile {
  path: string;
  before: string | null;
  after: string;
}

export interface Mutation {
  path: string;
  line: number;
  change: string;
  kind: "undo" | "mutation";
  content: string;
}

export function mutationsOf(files: ChangedFile[]): Mutation[] {
  return files.flatMap(({ path, before }) =>
    before === null ? [] : [{ path, line: 1, change: "the change undone", kind: "undo" as const, content: before }],
  );
}
