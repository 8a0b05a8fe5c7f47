import type { Problem } from '@millrace/flow';
import { Ban, Check, Play, TriangleAlert, X } from 'lucide-react';
import { useShallow } from 'zustand/shallow';
import { counted, duration, shortCount } from '../../../ui/format.ts';
import { Tooltip } from '../../../ui/tooltip.tsx';
import { useEditor } from '../../store.ts';
import styles from './card.module.css';
import { runStateOf } from './run-state.ts';

export function MistakesMark({ problems }: { problems: readonly Problem[] }) {
  const lines = problems.map(({ setting, message }) =>
    setting ? `${setting}: ${message}` : message,
  );
  return (
    <Tooltip text={<span className={styles.lines}>{lines.join('\n')}</span>}>
      <span
        role="img"
        aria-label={`${counted(problems.length, 'mistake')}. ${lines.join(' ')}`}
        className={styles.mark}
        data-tone="warn"
      >
        <TriangleAlert />
        {problems.length}
      </span>
    </Tooltip>
  );
}

const RUN_LOOKS = {
  running: ['Running', 'accent', Play],
  succeeded: ['Succeeded', 'good', Check],
  warned: ['Succeeded with rejects', 'warn', Check],
  failed: ['Failed', 'bad', X],
  stopped: ['Stopped', 'plain', Ban],
} as const;

export function RunMark({ id }: { id: string }) {
  const { state, seconds, rejected, cause } = useEditor(
    useShallow(({ run }) => ({
      state: run && runStateOf(run, id),
      seconds: run?.blocks[id]?.seconds,
      rejected: run?.blocks[id]?.rejected ?? 0,
      cause: run?.failures.get(id)?.cause,
    })),
  );
  if (!state) return null;
  const [name, tone, Icon] = RUN_LOOKS[state];
  const details = [
    rejected > 0 && `${shortCount(rejected)} rejected`,
    seconds !== undefined && duration(seconds),
  ].filter(Boolean);
  const isNamed = state === 'failed' || details.length === 0;
  return (
    <span
      role="img"
      aria-label={[name, ...details].join(', ')}
      title={cause ?? name}
      className={styles.mark}
      data-tone={tone}
    >
      <Icon />
      {(isNamed ? [name, ...details] : details).join(' · ')}
    </span>
  );
}
