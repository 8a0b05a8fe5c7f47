import {
  type CheckedFlow,
  checkFlow,
  FlowError,
  type FlowSource,
  type Problem,
} from '@millrace/flow';
import { builtInBlocks } from '@millrace/host';
import type { ConfiguredBlock } from '@millrace/kit';
import type { FlowTexts } from '../runner/runner.ts';
import { calledId, sourceFrom } from './source.ts';

export interface Examined {
  id: string;
  /** Every flow that it calls, at any depth, whether or not that exists. */
  calls: ReadonlySet<string>;
  /** Its own text and theirs. */
  texts: FlowTexts;
  problems: readonly Problem[];
  /** Absent if there are problems. */
  checked: CheckedFlow<ConfiguredBlock> | undefined;
}

/** Checks one of `texts`, and notes which of the others it depends on. */
export function examine(id: string, texts: FlowTexts): Examined {
  const calls = new Set<string>();
  const noting = (source: FlowSource): FlowSource => ({
    ...source,
    resolve(name) {
      calls.add(calledId(name));
      return noting(source.resolve(name));
    },
  });

  let checked: Examined['checked'];
  let problems: Examined['problems'] = [];
  try {
    checked = checkFlow(noting(sourceFrom(id, texts)), builtInBlocks);
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    problems = error.problems;
  }
  return { id, calls, texts: only([id, ...calls], texts), problems, checked };
}

function only(ids: readonly string[], texts: FlowTexts): FlowTexts {
  return Object.fromEntries(
    ids.flatMap((id) => {
      const text = Object.hasOwn(texts, id) ? texts[id] : undefined;
      return text === undefined ? [] : [[id, text]];
    }),
  );
}
