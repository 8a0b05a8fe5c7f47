import type { JsonSchema, Problem } from '@millrace/flow';
import type { Fields } from '@millrace/values';

export interface SchemaFormProps {
  /** Of an object. */
  schema: JsonSchema;
  value: Fields;
  /** `setting` is the dotted path of what changed. */
  onChange(value: Fields, setting: string): void;
  /** Each is shown at its `setting`. */
  problems?: readonly Problem[];
  /** Secrets that have a saved value, which is not in `value`. */
  savedSecrets?: readonly string[];
  readOnly?: boolean;
}

/** It needs no editor around it. */
export function SchemaForm(_props: SchemaFormProps) {
  return null;
}
