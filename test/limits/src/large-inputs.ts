import { gzipSync } from 'node:zlib';

export const MEGABYTE = 2 ** 20;

export const filler = (megabytes: number) => 'x'.repeat(megabytes * MEGABYTE);

/** Unpacks to `opening` and then 8 GB of `repeated`, as gzip's members may follow one another. */
export function gzipBomb(opening: string, repeated = 'x'): Buffer {
  const member = gzipSync(Buffer.alloc(8 * MEGABYTE, repeated));
  return Buffer.concat([gzipSync(opening), ...Array.from({ length: 1024 }, () => member)]);
}

export function* endless(opening: string): Generator<Buffer> {
  yield Buffer.from(opening);
  const chunk = Buffer.alloc(MEGABYTE, 'x');
  for (;;) yield chunk;
}

/** JSON of objects inside one another. */
export const nestedJson = (depth: number) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
