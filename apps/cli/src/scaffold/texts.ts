export function blockText(type: string): string {
  const words = type.replace(/[.-]/g, ' ');
  return `import { DataError, defineBlock, isFields, send, setting, withField, z } from 'millrace';

export default defineBlock({
  type: '${type}',
  kind: 'transform',
  title: '${words.charAt(0).toUpperCase()}${words.slice(1)}',
  description: 'Adds a greeting to each record.',
  // Any name from https://lucide.dev/icons
  icon: 'puzzle',
  // The checks and the canvas's form come from this.
  settings: z.strictObject({
    name: setting.formula().describe('Whom to greet.'),
    into: z.string().min(1).default('greeting').describe('The field that gets the greeting.'),
  }),
  example: { name: 'name' },
  // It keeps nothing between records, so a killed run can resume.
  stateless: true,
  summary: ({ name }) => \`Greet \${name.source}\`,
  start: ({ name, into }) => ({
    async each(record, scope) {
      // A DataError fails one record, and the flow's "onError" says what happens then.
      if (!isFields(record)) throw new DataError('The record must be an object.');
      const whom = await name.evaluate(record, scope);
      if (typeof whom !== 'string') throw new DataError('The name is not text.');
      // Other branches share the record, so this sends a copy.
      return send(withField(record, into, \`Hello, \${whom}\`));
    },
  }),
});
`;
}

export function flowText(type: string): string {
  const blocks = {
    rows: { type: 'records', with: { rows: [{ name: 'north' }, { name: 'south' }] } },
    mine: { type, from: 'rows', with: { name: '$uppercase(name)' } },
    shown: { type: 'output', from: 'mine' },
  };
  return `${JSON.stringify({ version: 1, name: `Try ${type}`, blocks }, null, 2)}\n`;
}

export function testText(type: string, flowName: string): string {
  return `import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { runFlow } from 'millrace';
import block from './${type}.mjs';

test('greets each record', async (context) => {
  const home = mkdtempSync(join(tmpdir(), 'millrace-'));
  context.after(() => rmSync(home, { recursive: true }));

  const flow = fileURLToPath(new URL('${flowName}', import.meta.url));
  const { error, output } = await runFlow(flow, { blocks: [block], home, embedded: true });

  assert.equal(error, undefined);
  assert.deepEqual(output, [
    { name: 'north', greeting: 'Hello, NORTH' },
    { name: 'south', greeting: 'Hello, SOUTH' },
  ]);
});
`;
}
