import { isUtf8 } from 'node:buffer';

/** Gives nothing for bytes that are not valid in its charset. */
export type Decode = (bytes: Buffer) => string | undefined;

/** Drops a byte-order mark. */
export const decodeUtf8: Decode = (bytes) => {
  if (!isUtf8(bytes)) return undefined;
  const text = bytes.toString();
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
};

/** A byte-order mark outranks the stated charset. An unknown charset decodes nothing. */
export async function decoderFor(charset: string, start: Buffer): Promise<Decode> {
  const isUtf16 = /^(?:fffe|feff)/.test(start.toString('hex', 0, 2));
  if (!isUtf16 && /^(?:utf-?8|(?:us-)?ascii)$/.test(charset)) return decodeUtf8;

  // Node's own decoder gets windows-1252 wrong.
  const { TextDecoder, getBOMEncoding } = await import('@exodus/bytes/encoding.js');
  const encoding = getBOMEncoding(start) ?? charset;
  return (bytes) => {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      return undefined;
    }
  };
}
