/** Bare JSONata, text with `{{ }}` in it, or the name of a field. */
export type FormulaKind = 'formula' | 'template' | 'fieldPath';
