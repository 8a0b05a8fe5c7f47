export const schedulesAndNotices: readonly string[] = [];
