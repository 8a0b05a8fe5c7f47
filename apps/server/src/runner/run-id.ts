import { randomUUID } from 'node:crypto';

const MOST_PER_MILLISECOND = 0x1000;

let time = 0;
let start = '';
let count = 0;

/**
 * A UUID of version 7, later than the one before. New runs then share the last page of an index,
 * and calls that arrive within one millisecond keep their order.
 */
export function newRunId(): string {
  if (Date.now() > time || ++count === MOST_PER_MILLISECOND) {
    time = Math.max(Date.now(), time + 1);
    count = 0;
    const hex = time.toString(16).padStart(12, '0');
    start = `${hex.slice(0, 8)}-${hex.slice(8)}-7`;
  }
  return start + count.toString(16).padStart(3, '0') + randomUUID().slice(18);
}
