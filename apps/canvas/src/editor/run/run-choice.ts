import { entriesOf, type Fields, type Value } from '@millrace/values';
import { fieldsAt, valueAt } from '../document/paths.ts';

export interface RunChoice {
  inputs: Fields;
  mode: 'incremental' | 'full';
  /** A block whose stage alone is to run. */
  stage?: string | undefined;
  record?: Value | undefined;
}

export function needsValue(declaration: Value): boolean {
  return (
    valueAt(declaration, ['required']) === true && valueAt(declaration, ['default']) === undefined
  );
}

export function lacksInputs(document: Fields, { inputs }: RunChoice): boolean {
  return entriesOf(fieldsAt(document, ['inputs'])).some(
    ([name, declaration]) => needsValue(declaration) && valueAt(inputs, [name]) === undefined,
  );
}
