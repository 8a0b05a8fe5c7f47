import type { JsonSchema, Problem } from '@millrace/flow';
import type { Fields, Value } from '@millrace/values';
import { createContext, use } from 'react';
import type { Path } from '../editor/document/paths.ts';

/** One place in a form, and all that its control needs. */
export interface Slot {
  schema: JsonSchema;
  path: Path;
  label: string;
  value: Value | undefined;
  /** Each `setting` goes on from `path`. */
  problems: readonly Problem[];
  isRequired: boolean;
  /** In a row of a list or a map, its label is only for a screen reader. */
  isBare?: boolean;
  /** Undefined clears it. `changed` is where the edit was, if that is deeper than `path`. */
  set(value: Value | undefined, changed?: Path): void;
}

export interface FormScope {
  /** The whole form's. */
  value: Fields;
  setAt(path: Path, value: Value | undefined): void;
  savedSecrets: readonly string[];
  readOnly: boolean;
}

export const FormContext = createContext<FormScope | undefined>(undefined);

export function useForm(): FormScope {
  const form = use(FormContext);
  if (!form) throw new Error('This is only for use inside a form.');
  return form;
}
