import { type Condition, type Rule, writeCondition } from '@millrace/formula';
import { Plus } from 'lucide-react';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '../../ui/button.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { ResultLine, Traps } from '../preview/feedback.tsx';
import { usePreview } from '../preview/use-preview.ts';
import styles from './conditions.module.css';
import { type Row, RuleRow } from './rule-row.tsx';

interface Props {
  source: string;
  /** What `source` says. */
  condition: Condition;
  onChange(source: string): void;
  readOnly?: boolean;
}

/** The formula cannot hold a row that is half filled in, so the rows are kept beside it. */
interface Draft {
  source: string;
  join: Condition['join'];
  rows: readonly Row[];
}

const BLANK: Rule = { field: '', operator: 'is', value: '' };
const JOINS = [
  ['and', 'All'],
  ['or', 'Any'],
] as const;

function draftOf(source: string, { join, rules }: Condition): Draft {
  const rows = (rules.length > 0 ? rules : [BLANK]).map((rule, id) => ({
    ...rule,
    id,
    typed: rule.field,
  }));
  return { source, join, rows };
}

export function Builder({ source, condition, onChange, readOnly }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const preview = usePreview('formula', source);
  const [draft, setDraft] = useState(() => draftOf(source, condition));
  const [seen, setSeen] = useState(source);
  if (source !== seen) {
    setSeen(source);
    if (source !== draft.source) setDraft(draftOf(source, condition));
  }
  const { join, rows } = draft;

  function edit(next: Omit<Draft, 'source'>): void {
    const written = writeCondition({ join: next.join, rules: next.rows });
    // A blank row changes nothing, so it does not rewrite a formula that was written by hand.
    const isChanged = written !== writeCondition({ join, rules: rows });
    setDraft({ ...next, source: isChanged ? written : source });
    if (isChanged) onChange(written);
  }

  function add(): void {
    const id = Math.max(...rows.map((row) => row.id)) + 1;
    flushSync(() => edit({ join, rows: [...rows, { ...BLANK, id, typed: '' }] }));
    list.current?.lastElementChild
      ?.querySelector<HTMLElement>('[contenteditable], textarea')
      ?.focus();
  }

  function remove(at: number): void {
    edit({ join, rows: rows.toSpliced(at, 1) });
    addButton.current?.focus();
  }

  return (
    <div className={styles.builder}>
      <div ref={list} className={styles.rules}>
        {rows.map((row, at) => (
          <div key={row.id}>
            {at > 0 && <div className={styles.join}>{join}</div>}
            <RuleRow
              row={row}
              number={at + 1}
              readOnly={readOnly}
              onChange={(changed) => edit({ join, rows: rows.with(at, changed) })}
              onRemove={readOnly || rows.length === 1 ? undefined : () => remove(at)}
            />
          </div>
        ))}
      </div>
      {!readOnly && (
        <div className={styles.actions}>
          <Button ref={addButton} small kind="quiet" icon={Plus} onClick={add}>
            Add rule
          </Button>
          {rows.length > 1 && (
            <div className="row muted">
              Must hold
              <Segmented
                label="Rules that must hold"
                value={join}
                choices={JOINS}
                onChange={(chosen) => edit({ join: chosen, rows })}
              />
            </div>
          )}
        </div>
      )}
      <ResultLine preview={preview} isTest />
      <Traps source={source} traps={preview.traps} onFix={readOnly ? undefined : onChange} />
    </div>
  );
}
