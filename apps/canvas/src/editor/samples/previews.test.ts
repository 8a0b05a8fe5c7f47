import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { BlockType } from '../../api/catalogue.ts';
import { type Path, withValue } from '../document/paths.ts';
import { createEditor } from '../store.ts';
import { Previews } from './previews.ts';

function typeWith(properties: BlockType['settings']['properties']): BlockType {
  const words = { type: '', title: '', description: '', family: '', icon: '' };
  const rest = { kind: 'transform', example: {}, hasTable: false, variables: [], ports: ['out'] };
  return { ...words, ...rest, settings: { properties } };
}

const CATALOGUE = new Map([
  ['request', typeWith({ connection: {} })],
  ['map', typeWith({})],
]);

function followed(block: string) {
  const asked: { body: string; answer(note: string): Promise<unknown> }[] = [];
  vi.stubGlobal(
    'fetch',
    (_url: string, { body, signal }: { body: string; signal: AbortSignal }) =>
      new Promise((resolve, reject) => {
        signal.addEventListener('abort', reject);
        function answer(note: string) {
          const headers = new Headers({ 'content-type': 'application/json' });
          resolve({ ok: true, headers, text: async () => JSON.stringify({ notes: [note] }) });
          return vi.advanceTimersByTimeAsync(0);
        }
        asked.push({ body, answer });
      }),
  );
  const blocks = { get: { type: 'request' }, shape: { type: 'map' } };
  const editor = createEditor('flow', { blocks }, 'editor');
  editor.getState().inspect(block);
  const previews = new Previews(editor);
  previews.follow(CATALOGUE);
  const set = (path: Path, text: string) =>
    editor.getState().edit((document) => withValue(document, path, text));
  return { asked, editor, set, shown: () => previews.state.getState().preview?.notes[0] };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('an edit is sent at once, and of those made meanwhile only the last', async () => {
  const { asked, set, shown } = followed('shape');
  await asked[0]?.answer('first');
  set(['layout', 'shape'], 'moved');
  expect(asked).toHaveLength(1);

  for (const text of ['one', 'two', 'three']) set(['blocks', 'shape', 'with', 'value'], text);
  expect(asked).toHaveLength(2);
  expect(shown()).toBe('first');
  await asked[1]?.answer('second');
  expect(shown()).toBe('second');
  expect(asked).toHaveLength(3);
  expect(asked[2]?.body).toContain('three');
});

test('a half-typed address is not sent, even when an earlier request returns', async () => {
  const { asked, set } = followed('get');
  set(['blocks', 'get', 'with', 'url'], 'half');
  await asked[0]?.answer('first');
  await vi.advanceTimersByTimeAsync(400);
  set(['blocks', 'get', 'with', 'url'], 'whole');
  await vi.advanceTimersByTimeAsync(400);
  expect(asked).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(100);
  expect(asked[1]?.body).toContain('whole');
});

test("another block does not wait for, or show, the last one's preview", async () => {
  const { asked, editor, shown } = followed('get');
  editor.getState().inspect('shape');
  await vi.advanceTimersByTimeAsync(0);
  expect(asked[1]?.body).toContain('"block":"shape"');
  await asked[0]?.answer('late');
  expect(shown()).toBeUndefined();
  await asked[1]?.answer('right');
  expect(shown()).toBe('right');
});
