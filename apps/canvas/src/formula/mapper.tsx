import type { Fields } from '@millrace/values';

export interface MapperProps {
  /** Formulas by the name of the field that each makes. */
  value: Fields;
  onChange(value: Fields): void;
  /** Mistakes from `check`, by that name. */
  errors: ReadonlyMap<string, string>;
  readOnly?: boolean;
}

export function Mapper(_props: MapperProps) {
  return null;
}
