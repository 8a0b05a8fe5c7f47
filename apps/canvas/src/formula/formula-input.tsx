import { Input } from '../ui/fields.tsx';

export interface FormulaInputProps {
  /** Bare JSONata, text with `{{ }}` in it, or the name of a field. */
  kind: 'formula' | 'template' | 'fieldPath';
  value: string;
  onChange(value: string): void;
  /** Its name, where there is no `Field` around it. */
  label?: string;
  placeholder?: string;
  readOnly?: boolean;
}

/** It reads `SampleContext`. */
export function FormulaInput({ value, onChange, label }: FormulaInputProps) {
  return (
    <Input aria-label={label} value={value} onChange={(event) => onChange(event.target.value)} />
  );
}
