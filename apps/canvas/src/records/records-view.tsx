import type { Value } from '@millrace/values';

export interface RecordsViewProps {
  label: string;
  records: readonly Value[];
  /** The default is a table for several records, and a tree for one. */
  view?: 'table' | 'tree';
  /** Its fields can be clicked or dragged into a formula. */
  offersFields?: boolean;
}

/** It fills its parent's height if that has one, and scrolls. */
export function RecordsView(_props: RecordsViewProps) {
  return null;
}
