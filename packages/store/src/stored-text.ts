import { createHash } from 'node:crypto';

/*
 * Users' text may hold what PostgreSQL's cannot: a NUL, or half of a surrogate pair. There, each
 * is kept as U+0001 and four hex digits, as is U+0001 itself. That keeps the order of whole texts.
 */

const MARK = '\u0001';
const UNSTORABLE = new RegExp(`[\\0${MARK}\\p{Surrogate}]`, 'gu');
const ESCAPE = new RegExp(`${MARK}([\\da-f]{4})`, 'g');

export function escapeText(text: string): string {
  return text.replace(
    UNSTORABLE,
    (unit) => MARK + unit.charCodeAt(0).toString(16).padStart(4, '0'),
  );
}

export function unescapeText(stored: string): string {
  if (!stored.includes(MARK)) return stored;
  return stored.replace(ESCAPE, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** An entry of a PostgreSQL index holds 2,704 bytes, some of which go to other columns. */
export const MOST_KEY_BYTES = 2000;
export const DIGEST_PREFIX = 'a long key with the SHA-256 ';
/** An escaped unit takes five bytes, and no other takes more. */
const SURELY_SHORT = MOST_KEY_BYTES / 5;

/**
 * What a key may be stored as, to look it up by. SQLite keeps any whole. PostgreSQL replaces a
 * long one by its digest as it is inserted: see postgres/migrations.ts.
 */
export function storedFormsOf(key: string): string[] {
  if (key.length <= SURELY_SHORT) return [key];
  const stored = escapeText(key);
  if (Buffer.byteLength(stored) <= MOST_KEY_BYTES) return [key];
  return [key, DIGEST_PREFIX + createHash('sha256').update(stored).digest('hex')];
}
