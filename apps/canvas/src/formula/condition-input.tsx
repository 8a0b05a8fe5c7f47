import { FormulaInput, type FormulaInputProps } from './formula-input.tsx';

/** A formula that is a test: built from fields, operators and values, or written out. */
export function ConditionInput(props: Omit<FormulaInputProps, 'kind'>) {
  return <FormulaInput kind="formula" {...props} />;
}
