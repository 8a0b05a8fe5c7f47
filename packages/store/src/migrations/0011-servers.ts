export const servers: readonly string[] = [];
