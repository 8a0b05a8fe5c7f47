export const access: readonly string[] = [];
