const FIRST_DRAW_MS = 400;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\u001B[K";

interface Screen {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

/** One line that redraws itself. Short work, and anything but a terminal, never sees it. */
export class ProgressBar {
  /** From 0 to 1; unknown for a pipe. */
  share?: number;
  private due: number;
  private drawn = false;

  constructor(
    private readonly screen: Screen,
    private readonly now: () => number = Date.now,
  ) {
    this.due = now() + FIRST_DRAW_MS;
  }

  update(rows: number): void {
    if (!this.screen.isTTY || this.now() < this.due) return;
    this.due = this.now() + REDRAW_MS;
    this.drawn = true;
    const line = `${this.share === undefined ? "" : bar(this.share)}${rows} prompts`;
    this.screen.write(CLEAR_LINE + line.slice(0, (this.screen.columns || 80) - 1));
  }

  clear(): void {
    if (this.drawn) this.screen.write(CLEAR_LINE);
    this.drawn = false;
  }
}

function bar(share: number): string {
  const filled = "#".repeat(Math.floor(share * BAR_WIDTH));
  return `[${filled.padEnd(BAR_WIDTH, "-")}] ${String(Math.floor(share * 100)).padStart(3)}%  `;
}
