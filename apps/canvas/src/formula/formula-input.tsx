import { type FieldLinks, useFieldLinks } from '../ui/fields.tsx';
import { CodeField } from './code/code-field.tsx';
import styles from './formula.module.css';
import type { FormulaKind } from './kind.ts';
import { ResultLine, Traps } from './preview/feedback.tsx';
import { usePreview } from './preview/use-preview.ts';

export interface FormulaInputProps {
  kind: FormulaKind;
  value: string;
  onChange(value: string): void;
  /** Its name, where there is no `Field` around it. */
  label?: string;
  placeholder?: string;
  readOnly?: boolean;
}

interface InnerProps extends FormulaInputProps {
  /** In place of those of the `Field` around it. */
  links?: FieldLinks;
  /** The text was guessed, so it is selected on focus and typing replaces it. */
  isGuess?: boolean;
  /** It says how many samples match, rather than what one gives. */
  isTest?: boolean;
}

/** It reads `SampleContext`. */
export function FormulaInput({ links: given, isTest, ...field }: InnerProps) {
  const { kind, value, onChange, readOnly } = field;
  const around = useFieldLinks();
  const links = given ?? around;
  const preview = usePreview(kind, value);
  return (
    <div className={styles.input}>
      <CodeField {...field} links={links} mistake={preview.error?.place} traps={preview.traps} />
      <ResultLine preview={preview} isTest={isTest} isErrorShown={links['aria-invalid']} />
      <Traps source={value} traps={preview.traps} onFix={readOnly ? undefined : onChange} />
    </div>
  );
}
