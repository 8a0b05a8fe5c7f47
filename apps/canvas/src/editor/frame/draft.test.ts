import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { call } from '../../api/client.ts';
import { withValue } from '../document/paths.ts';
import { createEditor } from '../store.ts';
import { Draft } from './draft.ts';
import { documentOf } from './flow-text.ts';
import { Stashes } from './stash.ts';

const named = (name: string) => `{ "name": "${name}" }`;

let server: { text: string; revision: number; loses?: 'request' | 'reply' };

beforeEach(() => {
  server = { text: named('a'), revision: 1 };
  const kept: Record<string, string> = Object.create({
    getItem: (key: string) => kept[key] ?? null,
    setItem: (key: string, value: string) => Object.assign(kept, { [key]: value }),
    removeItem: (key: string) => delete kept[key],
  });
  vi.stubGlobal('localStorage', kept);
  vi.stubGlobal('addEventListener', () => undefined);
  vi.stubGlobal('removeEventListener', () => undefined);
  vi.stubGlobal('fetch', async (_url: string, { body }: { body?: string }) => {
    if (server.loses === 'request') throw new Error('No connection');
    if (body) {
      const { text, revision } = JSON.parse(body);
      if (revision !== server.revision) return Response.json({}, { status: 409 });
      server = { ...server, text, revision: revision + 1 };
    }
    if (server.loses === 'reply') throw new Error('No connection');
    return Response.json(server);
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
});

async function openTab() {
  const saved = await call('GET /api/flows/:flow', { params: { flow: 'flow' } });
  const editor = createEditor('flow', documentOf(saved.text), 'editor');
  const draft = new Draft(editor, saved, new Stashes('user', 'flow'));
  const questions: unknown[] = [];
  draft.state.subscribe(({ question }) => {
    if (!question) return;
    questions.push(question.conflicts);
    question.answer('theirs');
  });
  const close = draft.open();
  await vi.advanceTimersByTimeAsync(0);
  const type = (name: string) => editor.getState().edit((flow) => withValue(flow, ['name'], name));
  async function saveLosing(loses: 'request' | 'reply'): Promise<void> {
    server.loses = loses;
    await draft.save();
    server.loses = undefined;
  }
  return { editor, draft, questions, close, type, saveLosing };
}

test('a save whose reply was lost does not clash with the typing that follows', async () => {
  const tab = await openTab();
  tab.type('ab');
  await tab.saveLosing('reply');
  tab.type('abc');
  await tab.saveLosing('request');
  await tab.draft.save();
  expect([server.text, tab.questions]).toEqual([named('abc'), []]);
});

test('an undo holds after a save whose reply was lost', async () => {
  const tab = await openTab();
  tab.type('ab');
  await tab.saveLosing('reply');
  tab.editor.getState().undo();
  await tab.draft.save();
  expect(server.text).toBe(named('a'));
});

test('a visit that begins before the last one has saved does not clash with it', async () => {
  const first = await openTab();
  first.type('ab');
  await first.saveLosing('request');
  const second = await openTab();
  await first.draft.save();
  second.type('abc');
  await second.draft.save();
  expect([server.text, second.questions]).toEqual([named('abc'), []]);
});

test('a tab that closed without the reply to its save does not clash with itself', async () => {
  const first = await openTab();
  first.type('ab');
  await first.saveLosing('reply');
  first.type('abc');
  await first.saveLosing('request');
  const second = await openTab();
  await second.draft.save();
  expect([server.text, second.questions]).toEqual([named('abc'), []]);
});

test("a closed tab's edit, once saved, does not come back after another tab reverts it", async () => {
  const [closed, other] = [await openTab(), await openTab()];
  closed.type('ab');
  await closed.saveLosing('reply');
  await other.draft.refresh();
  other.type('a');
  await other.draft.save();
  await (await openTab()).draft.save();
  expect(server.text).toBe(named('a'));
});

test('an edit that was undone with no connection does not come back', async () => {
  const first = await openTab();
  first.type('ab');
  await first.saveLosing('request');
  first.editor.getState().undo();
  server.loses = 'request';
  first.close();
  await vi.advanceTimersByTimeAsync(0);
  server.loses = undefined;
  await (await openTab()).draft.save();
  expect(server.text).toBe(named('a'));
});

test('a flow that was deleted and made again is taken in, though its revision is the same', async () => {
  const tab = await openTab();
  server.text = named('another');
  await tab.draft.refresh();
  expect(tab.editor.getState().document).toEqual({ name: 'another' });
});
