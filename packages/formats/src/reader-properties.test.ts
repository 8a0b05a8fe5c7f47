import { gzipSync } from 'node:zlib';
import { parseJson, stringifyJson } from '@millrace/values';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gunzip, gzip } from './gzip.ts';
import { FormatError } from './reader.ts';
import { bytesOf, chunked, entriesIn, recordsIn } from './test-support.ts';

const seeded = { seed: 1, numRuns: 300 };
const chunks = fc.array(fc.integer({ min: 1, max: 9 }), { maxLength: 4 });

describe('streamed JSON', () => {
  const records = fc.array(fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }), { maxLength: 4 });

  test('gives the records at a path as a parse of the whole does', async () => {
    const property = fc.asyncProperty(
      fc.record({ records, decoy: fc.jsonValue({ maxDepth: 2 }), indent: fc.nat(2), chunks }),
      async ({ records, decoy, indent, chunks }) => {
        const document = { before: { rows: decoy }, page: { decoy, rows: records }, rows: decoy };
        const text = JSON.stringify(document, null, indent);
        expect(stringifyJson(await recordsIn('json', text, { chunks, records: 'page.rows' }))).toBe(
          stringifyJson(parseJson(JSON.stringify(records))),
        );
      },
    );
    await fc.assert(property, seeded);
  });

  test('that is cut short is never taken for whole', async () => {
    const property = fc.asyncProperty(records, fc.nat(), chunks, async (records, cut, chunks) => {
      const bytes = Buffer.from(JSON.stringify(records));
      const start = bytes.subarray(0, 1 + (cut % (bytes.length - 1)));
      await expect(entriesIn('json', start, { chunks })).rejects.toThrow(FormatError);
    });
    await fc.assert(property, seeded);
  });
});

describe('XML', () => {
  type Content = string | { [name: string]: Content | Content[] };

  const text = fc.string({ unit: fc.constantFrom(...'a1 <>&"\'\r\n\té東😀', ']]>') });
  const { content } = fc.letrec<{ content: Content }>((tie) => ({
    content: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.dictionary(
        fc.constantFrom('a', 'b-c', 'é', 'constructor'),
        fc.oneof(tie('content'), fc.array(tie('content'), { minLength: 2, maxLength: 3 })),
        { minKeys: 1, maxKeys: 3 },
      ),
    ),
  }));

  function element(name: string, inside: Content | Content[]): string {
    if (Array.isArray(inside)) return inside.map((item) => element(name, item)).join('\n');
    const body =
      typeof inside === 'string'
        ? inside.replace(/[<>&\r]/g, (special) => `&#${special.charCodeAt(0)};`)
        : Object.entries(inside)
            .map(([child, value]) => element(child, value))
            .join('\n');
    return `<${name}>${body}</${name}>`;
  }

  test('reads back as the records that it was made from, wherever reads end', async () => {
    const property = fc.asyncProperty(fc.array(content), chunks, async (records, chunks) => {
      const document = `<all>${element('one', records)}</all>`;
      expect(stringifyJson(await recordsIn('xml', document, { chunks }))).toBe(
        JSON.stringify(records),
      );
    });
    await fc.assert(property, seeded);
  });

  test('of any pieces gives one result or one refusal, wherever reads end', async () => {
    const piece = fc.constantFrom(
      ...'<>&"é\r\n',
      '<a>',
      '</a>',
      '<a/>',
      '<a b="',
      '<![CDATA[',
      ']]>',
      '&amp;',
    );
    const refusal = (error: unknown) =>
      error instanceof FormatError ? 'refused' : Promise.reject(error);
    const property = fc.asyncProperty(
      fc.string({ unit: piece }),
      chunks,
      async (inside, chunks) => {
        const document = `<all><one>${inside}</one></all>`;
        expect(await entriesIn('xml', document, { chunks }).catch(refusal)).toEqual(
          await entriesIn('xml', document).catch(refusal),
        );
      },
    );
    await fc.assert(property, seeded);
  });
});

describe('gzip', () => {
  const fewer = { ...seeded, numRuns: 60 };

  test('reads back, in any number of members and wherever reads end', async () => {
    const members = fc.array(fc.uint8Array(), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(members, chunks, async (members, sizes) => {
      const packed = await Promise.all(members.map((each) => bytesOf(gzip(chunked(each, sizes)))));
      expect(await bytesOf(gunzip(chunked(Buffer.concat(packed), sizes)))).toEqual(
        Buffer.concat(members),
      );
    });
    await fc.assert(property, fewer);
  });

  test('that is cut anywhere is refused', async () => {
    const property = fc.asyncProperty(fc.uint8Array(), fc.nat(), async (bytes, cut) => {
      const packed = gzipSync(bytes);
      const start = packed.subarray(0, cut % packed.length);
      await expect(bytesOf(gunzip(chunked(start)))).rejects.toThrow(FormatError);
    });
    await fc.assert(property, fewer);
  });
});
