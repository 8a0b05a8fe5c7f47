export const carriedFiles: readonly string[] = [];
