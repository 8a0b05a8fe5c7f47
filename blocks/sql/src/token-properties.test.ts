import { FatalError } from '@millrace/kit';
import { tokensOf } from '@millrace/kit/sql';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mysqlDialect } from './mysql/dialect.ts';
import { postgresDialect } from './postgres/dialect.ts';
import { sqliteDialect } from './sqlite/dialect.ts';
import { sqlServerSyntax } from './sqlserver/syntax.ts';

const seeded = { seed: 1, numRuns: 500 };
const anyText = fc.string({
  unit: fc.constantFrom(...'a \'"`[]\\;?$#\n', ':decoy', '--', '/*', '*/', '$$', '{{'),
});

const doubling = (opening: string, closing: string) => (text: string) =>
  opening + text.replaceAll(closing, () => closing + closing) + closing;
const escaping = (opening: string) => (text: string) =>
  `${opening}${text.replace(/['\\]/g, '\\$&')}'`;
const lineComment = (text: string) => `-- ${text.replaceAll('\n', ' ')}\n`;
const blockComment = (text: string) => `/* ${text.replaceAll('*', '')} */`;
const nestedComment = (text: string) => `/* ${blockComment(text)} :decoy */`;
const STANDARD = [doubling("'", "'"), doubling('"', '"')];

describe.each([
  { name: 'SQLite', syntax: sqliteDialect.syntax, wrappers: [...STANDARD, doubling('`', '`')] },
  {
    name: 'PostgreSQL',
    syntax: postgresDialect.syntax,
    wrappers: [...STANDARD, escaping("E'"), nestedComment, (text: string) => `$t$${text}$t$`],
  },
  { name: 'MySQL', syntax: mysqlDialect.syntax, wrappers: [escaping("'"), doubling('`', '`')] },
  {
    name: 'SQL Server',
    syntax: sqlServerSyntax,
    wrappers: [...STANDARD, doubling('[', ']'), nestedComment],
  },
])('$name', ({ syntax, wrappers }) => {
  test('has parameters only outside strings, names and comments', () => {
    const wrapper = fc.constantFrom(...wrappers, lineComment, blockComment);
    const property = fc.property(fc.array(fc.tuple(wrapper, anyText)), (hidden) => {
      const sql = hidden.map(([wrap, text], at) => `${wrap(text)} :p${at}::text `).join('');
      const parameters = tokensOf(sql, syntax).filter(({ kind }) => kind === 'parameter');
      expect(parameters.map(({ text }) => text)).toEqual(hidden.map((_, at) => `:p${at}`));
    });
    fc.assert(property, seeded);
  });

  test('loses no character of any text, or names the line of a mistake', () => {
    const property = fc.property(anyText, (start) => {
      const sql = `${start}\nend`;
      let joined: string;
      try {
        joined = tokensOf(sql, syntax).reduce((all, { gap, text }) => all + gap + text, '');
      } catch (error) {
        if (!(error instanceof FatalError)) throw error;
        expect(error.message).toMatch(/^In line \d+ of the SQL/);
        return;
      }
      expect(joined).toBe(sql);
    });
    fc.assert(property, seeded);
  });
});
