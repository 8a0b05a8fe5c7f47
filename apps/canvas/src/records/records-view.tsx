import type { Value } from '@millrace/values';
import { useMemo } from 'react';
import { tableColumnsOf } from './columns.ts';
import styles from './records.module.css';
import { RecordsTable } from './records-table.tsx';
import { RecordsTree } from './records-tree.tsx';

export interface RecordsViewProps {
  label: string;
  records: readonly Value[];
  /** The default is a table for several records, and a tree for one. */
  view?: 'table' | 'tree';
  /** Its fields can be clicked or dragged into a formula. */
  offersFields?: boolean;
  /** Its source has only text, as CSV does, so a table need not tell `"6"` from `6`. */
  isAllText?: boolean;
  /** The row that a table marks, and what a click on a row does. */
  current?: { place: number; onChange(place: number): void };
}

/** It fills its parent's height if that has one, and scrolls. */
export function RecordsView({ view, ...props }: RecordsViewProps) {
  const { records } = props;
  const isTable = (view ?? (records.length > 1 ? 'table' : 'tree')) === 'table';
  const columns = useMemo(() => (isTable ? tableColumnsOf(records) : []), [records, isTable]);
  if (records.length === 0) return <p className={styles.none}>No records.</p>;
  return columns.length > 0 ? (
    <RecordsTable columns={columns} {...props} />
  ) : (
    <RecordsTree {...props} />
  );
}
