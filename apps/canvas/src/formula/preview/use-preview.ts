import { use, useEffect, useState } from 'react';
import { SampleContext } from '../../editor/samples/sample-context.ts';
import type { FormulaKind } from '../kind.ts';
import { steady } from '../sampled.ts';
import { evaluator } from './evaluator.ts';
import type { Answer } from './protocol.ts';

/** A formula is wrong for most of the time that it is being typed. It is told so at a pause. */
const PAUSE_MILLISECONDS = 500;

export interface Preview extends Answer {
  /** `none`: there is no formula in the text. `pending`: nothing can be said yet. */
  status: 'none' | 'pending' | 'answered';
}

/** The last answer stays until the next arrives, so that the line under a field does not flicker. */
export function usePreview(kind: FormulaKind, source: string): Preview {
  const { samples: latest, current } = use(SampleContext);
  const samples = steady(latest);
  const [last, setLast] = useState<{ source: string; answer: Answer }>();
  const [pausedAt, setPausedAt] = useState(source);
  const isAsked =
    source.trim() !== '' &&
    (kind !== 'template' || source.includes('{{')) &&
    (kind !== 'fieldPath' || samples.length > 0);

  useEffect(() => {
    if (!isAsked) return setLast(undefined);
    return evaluator.ask({ kind, source, current }, samples, (answer) =>
      setLast({ source, answer }),
    );
  }, [isAsked, kind, source, samples, current]);

  useEffect(() => {
    const timer = setTimeout(() => setPausedAt(source), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [source]);

  if (!isAsked) return { status: 'none', traps: [] };
  if (!last) return { status: 'pending', traps: [] };
  const { answer } = last;
  if (last.source === source && pausedAt === source) return { ...answer, status: 'answered' };
  return answer.error
    ? { status: 'pending', traps: [] }
    : { ...answer, status: 'answered', traps: [] };
}
