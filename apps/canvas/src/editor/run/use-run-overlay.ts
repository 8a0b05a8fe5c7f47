import { useEffect, useRef } from 'react';
import { useLiveEvents } from '../../api/live.ts';
import { refresh, useApi } from '../../api/queries.ts';
import type { EditorStore, Run, RunOverlay } from '../store.ts';

/** Rates are taken over about this long, as pages arrive in bursts. */
const RATE_MILLISECONDS = 2000;

type Progress = NonNullable<Run['progress']>;

/** Draws a run over the editor's flow as it goes, and opens the block at which it fails. */
export function useRunOverlay(editor: EditorStore, id: string | undefined): void {
  const { data } = useApi('GET /api/runs/:run', { params: { run: id ?? '' } }, { enabled: !!id });
  const run = data?.flow === editor.getState().flowId ? data : undefined;
  const recent = useRef<{ id: string; at: number; blocks: Progress }[]>([]);

  useEffect(() => {
    const before = editor.getState().run;
    const overlay = run && overlayOf(run);
    const isSameState = before?.id === overlay?.id && before?.status === overlay?.status;
    // While it runs, events are newer than any reply.
    if (isSameState) return;
    editor.setState({ run: overlay });
    const [failed] = overlay?.failures.keys() ?? [];
    if (failed) editor.getState().reveal(failed);
  }, [editor, run]);

  useLiveEvents((event) => {
    if (!('id' in event) || event.id !== id) return;
    if (event.type === 'run') void refresh('GET /api/runs/:run');
    const overlay = editor.getState().run;
    if (event.type !== 'progress' || overlay?.id !== id || overlay.report) return;
    const now = { id, at: performance.now(), blocks: event.blocks };
    recent.current = [
      ...recent.current.filter((each) => each.id === id && now.at - each.at < RATE_MILLISECONDS),
      now,
    ];
    const [then = now] = recent.current;
    const blocks = withRates(now.blocks, then.blocks, (now.at - then.at) / 1000);
    editor.setState({ run: { ...overlay, status: 'running', blocks } });
  });
}

function overlayOf({ id, status, report, progress }: Run): RunOverlay {
  const errors = [report?.error, ...(report?.stages ?? []).map(({ error }) => error)];
  // A failure inside a sub-flow shows on the block that calls it.
  const failures = errors.flatMap((error) =>
    error?.block ? [[error.block.replace(/\/.*/, ''), error] as const] : [],
  );
  return {
    id,
    status,
    report,
    blocks: report?.blocks ?? progress ?? {},
    failures: new Map(failures),
  };
}

function withRates(now: Progress, then: Progress, seconds: number): RunOverlay['blocks'] {
  if (seconds === 0) return now;
  return Object.fromEntries(
    Object.entries(now).map(([id, block]) => {
      const rates = Object.entries(block.ports).map(([port, count]) => [
        port,
        Math.max(0, Math.round((count - (then[id]?.ports[port] ?? 0)) / seconds)),
      ]);
      return [id, { ...block, perSecond: Object.fromEntries(rates) }];
    }),
  );
}
