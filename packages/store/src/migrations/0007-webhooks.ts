export const webhooks: readonly string[] = [];
