/** What was pasted cannot be used. The message says what to change, and quotes no secret. */
export class PasteError extends Error {}

export function variableError(variable: string): PasteError {
  return new PasteError(
    `${variable} stands for a value that is not here. Put the value in its place.`,
  );
}

export function unclosedQuote(): PasteError {
  return new PasteError('A quote is never closed. The command may have been cut short.');
}
