const LITERAL = /```[^`]*```|`[^`\n]{1,300}`|"[^"\n]{1,300}"|“[^“”\n]{1,300}”|„[^„“\n]{1,300}“|«[^«»\n]{1,300}»/g;

export function blanked(text: string): string {
  return "_".repeat(text.length);
}

/** The text at the same length, with quotations and code blanked out: "never" in a label forbids nothing. */
export function masked(text: string): string {
  return text.replace(LITERAL, blanked).replace(/[*\n\t\u00a0]/g, " ");
}
