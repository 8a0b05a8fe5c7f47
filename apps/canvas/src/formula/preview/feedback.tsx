import { type Trap, withReplacements } from '@millrace/formula';
import clsx from 'clsx';
import { CornerDownRight, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../ui/format.ts';
import styles from '../formula.module.css';
import type { Preview } from './use-preview.ts';

const MOST_TRAPS = 3;

interface ResultProps {
  preview: Preview;
  isTest?: boolean;
  /** The form already shows what `check` says of it. */
  isErrorShown?: boolean;
}

export function ResultLine({ preview, isTest, isErrorShown }: ResultProps) {
  const { status, error, counts } = preview;
  if (status === 'none' || (isErrorShown && (error?.isSyntax || preview.unknown))) return null;
  const failures = counts?.failures ?? 0;
  return (
    <output aria-live="off" className={clsx(styles.result, error && styles.failed)}>
      <CornerDownRight />
      {status === 'answered' && wordsFor(preview, isTest)}
      {!error && failures > 0 && (
        <span className={styles.failures}>Fails on {counted(failures, 'other sample')}</span>
      )}
    </output>
  );
}

function wordsFor({ error, result, counts, unknown }: Preview, isTest?: boolean): ReactNode {
  if (error) return <span>{error.message}</span>;
  if (unknown) return <span className="clipped">No sample of ${unknown}</span>;
  if (!result) return <span className="clipped">No sample to try it on</span>;
  if (isTest && counts && counts.samples > 0) {
    const verb = counts.matches === 1 ? 'matches' : 'match';
    return <span>{`${counts.matches} of ${counted(counts.samples, 'sample')} ${verb}`}</span>;
  }
  if (result.isMissing) return <span className="clipped">Nothing for this sample</span>;
  return (
    <code className="clipped" title={result.text}>
      {result.text}
    </code>
  );
}

interface TrapsProps {
  source: string;
  traps: readonly Trap[];
  onFix?(source: string): void;
}

export function Traps({ source, traps, onFix }: TrapsProps) {
  if (traps.length === 0) return null;
  return (
    <ul aria-label="Warnings" className={styles.traps}>
      {traps.slice(0, MOST_TRAPS).map(({ kind, from, to, message, fix }) => (
        <li key={`${kind} ${from}`}>
          <TriangleAlert />
          <span>
            {message}{' '}
            {fix !== undefined && onFix && (
              <button
                type="button"
                onClick={({ currentTarget }) => {
                  // The button is about to go, and would take the focus with it.
                  currentTarget
                    .closest('ul')
                    ?.parentElement?.querySelector<HTMLElement>('[contenteditable]')
                    ?.focus();
                  onFix(withReplacements(source, [{ from, to, text: fix }]));
                }}
              >
                Use <code>{fix}</code>
              </button>
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}
