/** A line of the table of results. */
export interface Row {
  what: string;
  measured: string;
  /** None for a figure that is only reported. */
  target?: { text: string; met: boolean };
}

export function atMost(value: number, limit: number, text: string): Row["target"] {
  return { text, met: value <= limit };
}

export function ms(value: number): string {
  return `${Math.round(value).toLocaleString("en")} ms`;
}

export function markdownLine({ what, measured, target }: Row): string {
  return `| ${what} | ${measured} | ${target?.text ?? ""} | ${target ? (target.met ? "yes" : "**no**") : ""} |`;
}
