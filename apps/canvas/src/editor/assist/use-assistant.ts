import { messageOf, textOf } from '@millrace/values';
import { use, useState } from 'react';
import { toast } from 'sonner';
import { call } from '../../api/client.ts';
import { confirm } from '../../ui/confirm.tsx';
import { SampleContext } from '../samples/sample-context.ts';
import { useEditorStore } from '../store.ts';
import type { Finding } from './findings.ts';
import type { Paste } from './paste/read-paste.ts';
import {
  applyIncremental,
  applyPaste,
  type Match,
  settingsOf,
  type Target,
} from './set-up-request.ts';

interface State {
  /** What it is doing. */
  busy?: 'paste' | 'incremental';
  error?: string;
  /** The user is to choose a connection for this. */
  offer?: { paste: Paste; matches: Match[] };
  /** What was found about the block while it had this `url`. */
  summary?: { url: string; findings: Finding[]; ofIncremental?: Finding[] };
}

export function useAssistant(blockId: string, isList: boolean, onApplied: () => void) {
  const editor = useEditorStore();
  const { samples, current } = use(SampleContext);
  const [state, setState] = useState<State>({});
  const target: Target = { editor, blockId, record: samples[current]?.record };
  const urlNow = () => textOf(settingsOf(target).url);

  async function work(busy: State['busy'], step: () => Promise<State>): Promise<void> {
    if (state.busy) return;
    const { summary } = state;
    setState({ busy, summary: busy === 'incremental' ? summary : undefined });
    try {
      setState(await step());
    } catch (error) {
      setState({ error: messageOf(error), summary });
      if (editor.getState().inspected !== blockId) toast.error(messageOf(error));
    }
  }

  async function apply(paste: Paste, match?: Match): Promise<State> {
    const findings = await applyPaste(target, paste, match);
    onApplied();
    return { summary: { url: urlNow(), findings } };
  }

  async function start(text: string): Promise<State> {
    const { readPaste } = await import('./paste/read-paste.ts');
    const paste = readPaste(text);
    if (isList && !(await mayList(paste.method, paste.address))) return {};
    const body = { url: paste.address };
    const { matches } = await call('POST /api/connection-matches', { body });
    const own = matches.find(({ name }) => name === settingsOf(target).connection);
    if (own && !paste.secret) return apply(paste, own);
    return matches.length > 0 ? { offer: { paste, matches } } : apply(paste);
  }

  async function makeIncremental(): Promise<State> {
    const summary = state.summary?.url === urlNow() ? state.summary : undefined;
    const method = textOf(settingsOf(target).method) || 'GET';
    if (!(await mayList(method, urlNow()))) return { summary };
    const ofIncremental = await applyIncremental(target);
    return { summary: { url: urlNow(), findings: summary?.findings ?? [], ofIncremental } };
  }

  return {
    ...state,
    start: (text: string) => work('paste', () => start(text)),
    choose: (paste: Paste, match?: Match) => work('paste', () => apply(paste, match)),
    makeIncremental: () => work('incremental', makeIncremental),
  };
}

async function mayList(method: string, address: string): Promise<boolean> {
  if (method === 'GET') return true;
  if (method !== 'POST') {
    throw new Error(`A list is read with GET or POST. For ${method}, use an "HTTP request" block.`);
  }
  return confirm({
    title: 'Send this POST request?',
    text: `It goes to ${address} a few times now, and again for each preview. Go on only if it changes nothing, as a search does.`,
    action: 'Send it',
  });
}
