/** Where a conflict may be somebody's test data. */
const SAMPLES = /(?:^|\/)_*(?:fixtures?|testdata|snapshots?)_*\//;

function countConflicts(content: Buffer | undefined): number {
  if (!content?.includes("<<<<<<< ")) return 0;
  const markers = content.toString("latin1").match(/^(?:<{7} |={7}$|>{7} )/gm) ?? [];
  return (
    markers
      .map(([sign]) => sign)
      .join("")
      .match(/<=+>/g)?.length ?? 0
  );
}

/** `before` is read only if there are any. */
export function hasNewConflict(path: string, before: () => Buffer | undefined, after: Buffer | undefined): boolean {
  const count = SAMPLES.test(path) ? 0 : countConflicts(after);
  return count > 0 && count > countConflicts(before());
}
