import type { JsonSchema, Problem } from '@millrace/flow';
import { type Fields, isFields } from '@millrace/values';
import { withValue } from '../editor/document/paths.ts';
import styles from './form.module.css';
import { Members } from './members.tsx';
import { FormContext, type FormScope, type Slot } from './slot.ts';

export interface SchemaFormProps {
  /** Of an object. */
  schema: JsonSchema;
  value: Fields;
  /** `setting` is the dotted path of what changed. */
  onChange(value: Fields, setting: string): void;
  /** Each is shown at its `setting`. */
  problems?: readonly Problem[];
  /** Secrets that have a saved value, which is not in `value`. Removing one sets it to null. */
  savedSecrets?: readonly string[];
  /** Keys that are edited elsewhere. */
  except?: readonly string[];
  readOnly?: boolean;
}

/** It needs no editor around it. */
export function SchemaForm({
  schema,
  value,
  onChange,
  problems = [],
  savedSecrets = [],
  except,
  readOnly = false,
}: SchemaFormProps) {
  const form: FormScope = {
    value,
    setAt: (path, member) => onChange(withValue(value, path, member), path.join('.')),
    savedSecrets,
    readOnly,
  };
  const slot: Slot = {
    schema,
    path: [],
    label: '',
    value,
    problems,
    isRequired: true,
    set: (next, changed = []) => onChange(isFields(next) ? next : {}, changed.join('.')),
  };
  return (
    <FormContext value={form}>
      <div className={styles.form}>
        <Members slot={slot} except={except} />
      </div>
    </FormContext>
  );
}
