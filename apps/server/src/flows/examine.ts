import {
  FlowError,
  type FlowSource,
  inspectFlow,
  type Problem,
  type Verdict,
} from '@millrace/flow';
import { availableBlocks } from '@millrace/host/blocks';
import type { ConfiguredBlock } from '@millrace/kit';
import { CHECK_SECONDS, OUT_OF_TIME, withinTime } from '../api/time-limit.ts';
import type { FlowTexts } from '../runner/runner.ts';
import { calledId, sourceFrom } from './source.ts';

export interface Examined extends Verdict<ConfiguredBlock> {
  id: string;
  /** Every flow that it calls, at any depth, whether or not that exists. */
  calls: ReadonlySet<string>;
  /** Its own text and theirs. */
  texts: FlowTexts;
}

export type Inspector = (source: FlowSource) => Verdict<ConfiguredBlock>;

const inspectWhole: Inspector = (source) => inspectFlow(source, availableBlocks());

const TOO_SLOW: Problem = {
  message: `The check took over ${CHECK_SECONDS} s. Make the flow, its formulas or its sub-flows smaller, or send fewer flows at once.`,
};

/** When the checks that follow one another with no pause, as those of an import, must be done. */
let deadline: number | undefined;

/** The last to have used up all the time, by id, so that opening its draft does not do so again. */
const tooSlow = new Map<string, Examined>();
const MOST_REMEMBERED = 20;

/** Checks one of `texts`, and notes which of the others it depends on. */
export function examine(id: string, texts: FlowTexts, inspect = inspectWhole): Examined {
  const known = tooSlow.get(id);
  if (known && isOf(texts, known)) return known;
  tooSlow.delete(id);

  const hasAllTheTime = deadline === undefined;
  deadline ??= startDeadline();
  const calls = new Set<string>();
  const examined = withinTime(deadline - performance.now(), () =>
    examineFully(id, texts, calls, inspect),
  );
  if (examined !== OUT_OF_TIME) return examined;

  const read = only([id, ...calls], texts);
  const stopped = { id, calls, texts: read, problems: [TOO_SLOW], checked: undefined };
  if (tooSlow.size >= MOST_REMEMBERED) tooSlow.clear();
  if (hasAllTheTime) tooSlow.set(id, stopped);
  return stopped;
}

/** Whether a check read just what these texts say, and so holds for them. */
export function isOf(texts: FlowTexts, examined: Examined): boolean {
  return [examined.id, ...examined.calls].every((id) => examined.texts[id] === texts[id]);
}

function startDeadline(): number {
  queueMicrotask(() => {
    deadline = undefined;
  });
  return performance.now() + CHECK_SECONDS * 1000;
}

/** With no time limit, for a published flow, which a slow start must not turn off. */
export function examineFully(
  id: string,
  texts: FlowTexts,
  calls = new Set<string>(),
  inspect = inspectWhole,
): Examined {
  const noting = (source: FlowSource): FlowSource => ({
    ...source,
    resolve(name) {
      calls.add(calledId(name));
      return noting(source.resolve(name));
    },
  });

  let verdict: Verdict<ConfiguredBlock>;
  try {
    verdict = inspect(noting(sourceFrom(id, texts)));
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    verdict = { problems: error.problems, checked: undefined };
  }
  return { id, calls, texts: only([id, ...calls], texts), ...verdict };
}

function only(ids: readonly string[], texts: FlowTexts): FlowTexts {
  return Object.fromEntries(
    ids.flatMap((id) => {
      const text = Object.hasOwn(texts, id) ? texts[id] : undefined;
      return text === undefined ? [] : [[id, text]];
    }),
  );
}
