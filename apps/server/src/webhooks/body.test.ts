import { describe, expect, test } from 'vitest';
import { parseBody } from './body.ts';
import { Refusal } from './refusal.ts';

const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data; boundary=b';
const NOT_TEXT = Buffer.from([0xff, 0x00, 0x80]);

async function parse(body: string | Buffer, type?: string, nesting = 200) {
  return parseBody(Buffer.from(body), type, nesting);
}

const latin1 = (text: string) => Buffer.from(text, 'latin1');

function multipart(...parts: [disposition: string, content: string][]): Buffer {
  const written = parts.map(
    ([head, content]) => `--b\r\nContent-Disposition: form-data; ${head}\r\n\r\n${content}\r\n`,
  );
  return latin1(`${written.join('')}--b--\r\n`);
}

test('an empty body is null, whatever its type', async () => {
  expect(await parse('', 'application/json')).toEqual({ value: null, json: 'null' });
});

describe('JSON', () => {
  test.each(['application/json', 'Application/JSON; charset="UTF-8"', 'application/ld+json'])(
    'as %s keeps its text, without a byte-order mark',
    async (type) => {
      const json = '{"b":12345678901234567891,"2":1.10,"__proto__":{"é":1}}';
      expect((await parse(`\uFEFF${json}`, type)).json).toBe(json);
    },
  );

  test('is read in its stated charset, or that of its byte-order mark', async () => {
    expect((await parse(latin1('"é"'), 'application/json; charset=ISO-8859-1')).value).toBe('é');
    expect((await parse(Buffer.from('\uFEFF"é"', 'utf16le'), 'application/json')).value).toBe('é');
  });

  test.each([
    ['{"a":1', /not valid JSON: .*position 6/],
    ['1,"method":"forged"', /not valid JSON/],
    [latin1('"é"'), /cannot be read as utf-8/],
    ['['.repeat(100_000) + ']'.repeat(100_000), /more than 200 levels/],
  ])('is refused with the cause (%#)', async (body, message) => {
    await expect(parse(body, 'application/json')).rejects.toMatchObject({
      status: 400,
      message: expect.stringMatching(message),
    });
  });

  test('has the nesting that the record around it leaves', async () => {
    expect((await parse('[[1]]', 'application/json', 3)).value).toEqual([[1]]);
    await expect(parse('[[[1]]]', 'application/json', 3)).rejects.toThrow('limits.nesting');
  });
});

describe('URL-encoded forms', () => {
  test('make lists of repeated names', async () => {
    const { json } = await parse('a=1&a=x+y%2B&a=&__proto__=%C3%A9&constructor&é=100%', FORM);
    expect(json).toBe('{"a":["1","x y+",""],"__proto__":"é","constructor":"","é":"100%"}');
  });

  test('keep a percent sign that starts no escape', async () => {
    expect((await parse('a=%4%41%g1%%2f%', FORM)).value).toEqual({ a: '%4A%g1%/%' });
  });

  test('follow their charset', async () => {
    expect((await parse('a=%80', `${FORM}; charset=windows-1252`)).value).toEqual({ a: '€' });
  });

  test('have up to 10,000 fields', async () => {
    const form = (count: number) => Array(count).fill('a=1').join('&');
    expect((await parse(form(10_000), FORM)).value).toHaveProperty('a.length', 10_000);
    await expect(parse(form(10_001), FORM)).rejects.toMatchObject({ status: 413 });
  });
});

describe('text and bytes', () => {
  test.each([
    ['text/plain', Buffer.from('é'), 'é'],
    ['application/soap+xml', Buffer.from('<a/>'), '<a/>'],
    ['text/csv; charset=iso-8859-1', latin1('\x80é'), '€é'],
    ['text/plain; charset=Shift_JIS', latin1('\x82\xa0'), 'あ'],
  ])('%s is text', async (type, bytes, text) => {
    expect((await parse(bytes, type)).value).toBe(text);
  });

  test.each([
    ['image/png', 'image/png'],
    [undefined, 'application/octet-stream'],
    ['text/plain', 'text/plain'],
    ['text/plain; charset=unheard-of', 'text/plain'],
    [FORM, FORM],
  ])('bytes that are no text, sent as %s, are a file', async (type, mediaType) => {
    const file = { name: null, mediaType, size: 3, base64: '/wCA' };
    expect((await parse(NOT_TEXT, type)).value).toEqual(file);
  });
});

describe('multipart forms', () => {
  const form = multipart(
    ['name="tag"', 'a'],
    ['name="tag"', ''],
    ['name="__proto__"', '\xc3\xa9'],
    ['name="scan"; filename="a.bin"\r\nContent-Type: image/png', '\xff\x00\x80'],
    ['name="legacy"', '\xe9'],
  );

  test('have their fields and files', async () => {
    expect(Object.entries(JSON.parse((await parse(form, MULTIPART)).json))).toEqual([
      ['tag', ['a', '']],
      ['__proto__', 'é'],
      ['scan', { name: 'a.bin', mediaType: 'image/png', size: 3, base64: '/wCA' }],
      ['legacy', { name: null, mediaType: 'text/plain', size: 1, base64: '6Q==' }],
    ]);
  });

  test('keep a long field whole', async () => {
    const { value } = await parse(multipart(['name="a"', 'x'.repeat(3e6)]), MULTIPART);
    expect(value).toHaveProperty('a.length', 3e6);
  });

  test('are refused wherever they are cut short', async () => {
    for (let length = 1; length < form.length - 2; length++) {
      await expect(parse(form.subarray(0, length), MULTIPART)).rejects.toBeInstanceOf(Refusal);
    }
  });

  test('are read or refused with any one byte missing', async () => {
    for (let at = 0; at < form.length; at++) {
      const damaged = Buffer.concat([form.subarray(0, at), form.subarray(at + 1)]);
      const outcome = await parse(damaged, MULTIPART).catch((error) => error);
      expect(outcome instanceof Refusal || typeof outcome.json === 'string').toBe(true);
    }
  });

  test.each(['\r\nlost', 'Content-Disposition: attachment; name="a"\r\n\r\nlost'])(
    'are refused rather than lose the part %j',
    async (part) => {
      const body = Buffer.concat([latin1(`--b\r\n${part}\r\n`), form]);
      await expect(parse(body, MULTIPART)).rejects.toThrow('a part lacks');
    },
  );

  test('may be empty, and have text around them and a quoted boundary', async () => {
    expect((await parse('--b--\r\n', MULTIPART)).value).toEqual({});
    const part = 'Content-Disposition: form-data; name="a"\r\n\r\n1 --=_b c';
    const body = `before\r\n--=_b c\r\n${part}\r\n--=_b c--\r\nafter`;
    const type = 'Multipart/Form-Data; charset=utf-8; Boundary="=_b c"';
    expect((await parse(body, type)).value).toEqual({ a: '1 --=_b c' });
  });

  test('count malformed parts towards the limit', async () => {
    const body = `${'--b\r\n'.repeat(20_000)}--b--`;
    await expect(parse(body, MULTIPART)).rejects.toMatchObject({ status: 413 });
  });

  test('need a boundary, and have up to 10,000 parts', async () => {
    await expect(parse(form, 'multipart/form-data')).rejects.toThrow('has no boundary');
    const many = (count: number) => multipart(...Array(count).fill(['name="a"', '1']));
    expect((await parse(many(10_000), MULTIPART)).value).toHaveProperty('a.length', 10_000);
    await expect(parse(many(10_001), MULTIPART)).rejects.toMatchObject({ status: 413 });
  });
});
