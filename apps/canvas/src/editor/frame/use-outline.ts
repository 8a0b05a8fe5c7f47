import type { Problem } from '@millrace/flow';
import { entriesOf, type Fields, fieldsFrom } from '@millrace/values';
import { useEffect } from 'react';
import { call } from '../../api/client.ts';
import type { BlockOutline, EditorStore } from '../store.ts';

const RETRY_MILLISECONDS = 2000;
const ONLY_DRAWN = ['layout', 'notes'];

/** Keeps the editor's `outlines` and `problems` those of its document, or of a stored version. */
export function useOutline(editor: EditorStore, version?: number): void {
  useEffect(() => {
    const closing = new AbortController();
    let outlined: Fields | undefined;
    let isAsking = false;

    /** One request at a time, and then only for the latest document. */
    async function follow(): Promise<void> {
      const { document, flowId: flow, isReadOnly } = editor.getState();
      if (isAsking || (outlined && meansTheSame(outlined, document))) return;
      isAsking = true;
      try {
        const body = isReadOnly ? { version } : { document: withoutDrawing(document) };
        const { problems, blocks } = await call(
          'POST /api/flows/:flow/outline',
          { params: { flow }, body },
          closing,
        );
        outlined = document;
        editor.setState(({ outlines }) => ({
          problems,
          outlines: outlinesOf(blocks, problems, outlines),
        }));
      } catch {
        // The top bar already says if the server is out of reach.
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
      isAsking = false;
      if (!closing.signal.aborted) void follow();
    }

    void follow();
    const unsubscribe = editor.subscribe(
      ({ document }, before) => document !== before.document && void follow(),
    );
    return () => {
      closing.abort();
      unsubscribe();
    };
  }, [editor, version]);
}

function withoutDrawing(document: Fields): Fields {
  return fieldsFrom(entriesOf(document).filter(([key]) => !ONLY_DRAWN.includes(key)));
}

function meansTheSame(one: Fields, other: Fields): boolean {
  return Object.keys({ ...one, ...other }).every(
    (key) => ONLY_DRAWN.includes(key) || one[key] === other[key],
  );
}

function outlinesOf(
  blocks: Record<string, Omit<BlockOutline, 'problems'>>,
  problems: readonly Problem[],
  earlier: ReadonlyMap<string, BlockOutline>,
): Map<string, BlockOutline> {
  const byBlock = new Map<string | undefined, Problem[]>();
  for (const problem of problems) {
    // A mistake inside a sub-flow shows on the block that calls it.
    const [block, ...inner] = problem.block?.split('/') ?? [];
    const own =
      inner.length === 0
        ? problem
        : { block, message: `In "${inner.join('/')}": ${problem.message}` };
    byBlock.set(block, [...(byBlock.get(block) ?? []), own]);
  }
  return new Map(
    Object.entries(blocks).map(([id, block]) => {
      const outline = { ...block, problems: byBlock.get(id) ?? [] };
      const before = earlier.get(id);
      return [id, before && JSON.stringify(before) === JSON.stringify(outline) ? before : outline];
    }),
  );
}
