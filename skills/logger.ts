/** The part of a pino logger that workgate uses, so a library user can pass their own. */
export interface Logger {
  debug(fields: object, message: string): void;
  warn(fields: object, message: string): void;
}
