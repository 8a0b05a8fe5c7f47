import { randomUUID } from 'node:crypto';

/** A UUID of version 7. It begins with the time, so new runs share the last page of an index. */
export function newRunId(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
