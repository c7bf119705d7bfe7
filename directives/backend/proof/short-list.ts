const MOST = 5;

export function firstOf(names: string[]): string {
  return `${names.slice(0, MOST).join(", ")}${names.length > MOST ? ` and ${names.length - MOST} more` : ""}`;
}
