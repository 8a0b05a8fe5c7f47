export const flows: readonly string[] = [];
