import { stringifyJson } from '@millrace/values';
import { Button } from '../ui/button.tsx';
import { Field, TextArea } from '../ui/fields.tsx';
import styles from './form.module.css';
import { wordProblems } from './problems.ts';
import { type Slot, useForm } from './slot.ts';

const MOST_ROWS = 8;

/** A value that no control can show. It stays in the document until it is removed here. */
export function Misfit({ slot, why }: { slot: Slot; why: string }) {
  const text = stringifyJson(slot.value ?? null, 2);
  const remove = !useForm().readOnly && (
    <Button
      small
      kind="quiet"
      className={styles.aside}
      aria-label={`Remove ${slot.label}`}
      onClick={() => slot.set(undefined)}
    >
      Remove
    </Button>
  );
  return (
    <Field label={slot.label} error={wordProblems(slot.problems) || why} aside={remove}>
      <TextArea
        readOnly
        className={styles.code}
        rows={Math.min(MOST_ROWS, text.split('\n').length)}
        value={text}
      />
    </Field>
  );
}
