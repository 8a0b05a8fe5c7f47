export const workers: readonly string[] = [];
