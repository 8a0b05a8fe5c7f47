import { parse } from 'node:querystring';
import { type Fields, getField, messageOf, setField, type Value } from '@millrace/kit';
import { MOST_FORM_FIELDS } from './limits.ts';
import { Refusal } from './refusal.ts';
import { type Decode, decodeUtf8 } from './text.ts';

export const BYTES_TYPE = 'application/octet-stream';

export function fileOf(bytes: Buffer, mediaType: string, name: string | null = null): Fields {
  return { name, mediaType, size: bytes.length, base64: bytes.toString('base64') };
}

/** A repeated name becomes a list. */
export function fieldsOf(entries: Iterable<readonly [string, string | Fields]>): Fields {
  const fields: Fields = {};
  for (const [name, value] of entries) {
    const earlier = getField(fields, name);
    if (Array.isArray(earlier)) earlier.push(value);
    else setField(fields, name, earlier === undefined ? value : [earlier, value]);
  }
  return fields;
}

/** Gives nothing if a name or a value is not valid text, where `URLSearchParams` would spoil it. */
export function readUrlEncoded(bytes: Buffer, decode: Decode): Fields | undefined {
  // In Latin-1 each byte is one character, so the charset can wait until the escapes are undone.
  const form = bytes.toString('latin1');
  if (form.split('&', MOST_FORM_FIELDS + 1).length > MOST_FORM_FIELDS) throw tooManyFields();

  let isText = true;
  function decodePart(part: string): string {
    const text = decode(withoutEscapes(part));
    isText &&= text !== undefined;
    return text ?? '';
  }
  const fields: Fields = {};
  const parsed = parse(form, '&', '=', { maxKeys: 0, decodeURIComponent: decodePart });
  for (const [name, value] of Object.entries(parsed)) setField(fields, name, value ?? '');
  return isText ? fields : undefined;
}

function withoutEscapes(part: string): Buffer {
  const byteOf = (_escape: string, hex: string) => String.fromCharCode(Number.parseInt(hex, 16));
  return Buffer.from(part.replace(/%([0-9a-f]{2})/gi, byteOf), 'latin1');
}

interface FormPart {
  /** Absent in a malformed part, whatever the parser's types say. */
  field: string | undefined;
  fileName: string | undefined;
  mediaType: string;
  chunks: Buffer[];
}

export async function readMultipart(bytes: Buffer, contentType: string): Promise<Value> {
  const parts = await splitParts(bytes, contentType).catch((error) => {
    if (error instanceof Refusal) throw error;
    throw new Refusal('bad-body', `The multipart body cannot be read: ${messageOf(error)}.`);
  });
  return fieldsOf(parts.map((part) => [part.field ?? '', valueOfPart(part)]));
}

function valueOfPart({ fileName, mediaType, chunks }: FormPart): string | Fields {
  const bytes = Buffer.concat(chunks);
  const isFile = fileName !== undefined || mediaType === BYTES_TYPE;
  return (isFile ? undefined : decodeUtf8(bytes)) ?? fileOf(bytes, mediaType, fileName);
}

async function splitParts(bytes: Buffer, contentType: string): Promise<FormPart[]> {
  const { default: Busboy } = await import('@fastify/busboy');
  return new Promise((resolve, reject) => {
    const parts: FormPart[] = [];
    const parser = new Busboy({
      headers: { 'content-type': contentType },
      limits: { parts: MOST_FORM_FIELDS },
      // Its own reading of a field replaces the bytes that it cannot decode.
      isPartAFile: () => true,
    });
    parser.on('file', (field, stream, fileName, _transferEncoding, mediaType) => {
      const chunks: Buffer[] = [];
      parts.push({ field, fileName, mediaType, chunks });
      stream.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
    });
    parser.on('partsLimit', () => reject(tooManyFields()));
    parser.on('error', reject);
    parser.on('finish', () => resolve(parts));
    parser.end(bytes);
  });
}

function tooManyFields(): Refusal {
  return new Refusal('too-large', `The form has more than ${MOST_FORM_FIELDS} fields.`);
}
