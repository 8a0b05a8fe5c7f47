import type { Rule } from '@millrace/formula';
import { OPERATOR_NAMES, OPERATORS, pathFor, valuesTakenBy } from '@millrace/formula';
import { X } from 'lucide-react';
import { use, useId } from 'react';
import { SampleContext } from '../../editor/samples/sample-context.ts';
import { IconButton } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { CodeField } from '../code/code-field.tsx';
import { fieldsOf } from '../sampled.ts';
import styles from './conditions.module.css';
import { expectedValue, fieldChoices, operatorsFor, valueChoices } from './sampled-rule.ts';

export interface Row extends Rule {
  id: number;
  /** The field as typed, perhaps without the backticks that it needs. */
  typed: string;
}

interface Props {
  row: Row;
  /** From 1. */
  number: number;
  readOnly?: boolean;
  onChange(row: Row): void;
  onRemove?(): void;
}

/** The form's label names the whole condition, and not each control in it. */
const UNLINKED = {
  id: undefined,
  'aria-labelledby': undefined,
  'aria-describedby': undefined,
  'aria-invalid': undefined,
};

export function RuleRow({ row, number, readOnly, onChange, onRemove }: Props) {
  const { samples } = use(SampleContext);
  const noteId = useId();
  const suited = operatorsFor(row.field, samples);
  const offered = OPERATOR_NAMES.filter((name) => suited.includes(name) || name === row.operator);
  const takesValue = valuesTakenBy(row.operator) !== 'none';
  const { hint, isMet } = expectedValue(row);
  const isWrong = takesValue && row.value !== '' && !isMet;

  function typeField(typed: string): void {
    const field = pathFor(typed, fieldsOf(samples));
    const fitting = operatorsFor(field, samples);
    const keepsOperator = fitting.includes(row.operator) || (takesValue && row.value !== '');
    onChange({
      ...row,
      typed,
      field,
      operator: keepsOperator ? row.operator : (fitting[0] ?? 'is'),
    });
  }

  return (
    <div className={styles.rule}>
      <CodeField
        kind="formula"
        label={`Field ${number}`}
        placeholder="Field"
        value={row.typed}
        choices={() => fieldChoices(samples)}
        readOnly={readOnly}
        onChange={typeField}
      />
      <Select
        {...UNLINKED}
        aria-label={`Operator ${number}`}
        value={row.operator}
        disabled={readOnly}
        onChange={({ target }) =>
          onChange({ ...row, operator: offered[target.selectedIndex] ?? row.operator })
        }
      >
        {offered.map((name) => (
          <option key={name} value={name}>
            {OPERATORS[name].label}
          </option>
        ))}
      </Select>
      {takesValue && (
        <div className={styles.value}>
          <CodeField
            kind="text"
            label={`Value ${number}`}
            links={isWrong ? { 'aria-invalid': true, 'aria-describedby': noteId } : {}}
            placeholder={hint}
            value={row.value}
            choices={(value) => valueChoices({ ...row, value }, samples)}
            readOnly={readOnly}
            onChange={(value) => onChange({ ...row, value })}
          />
          {isWrong && <p id={noteId}>{hint} is needed here.</p>}
        </div>
      )}
      {onRemove && (
        <IconButton
          small
          icon={X}
          label={`Remove rule ${number}`}
          className={styles.remove}
          onClick={onRemove}
        />
      )}
    </div>
  );
}
