import { type Fields, isSame } from '@millrace/values';
import { useCallback, useLayoutEffect, useRef, useState } from 'react';
import { fieldsOfRows, type Rows, rowsFrom } from './rows.ts';

export type EditRows = (change: (rows: Rows) => Rows) => void;

/**
 * Rows hold what an object cannot, such as a name that is still empty. They follow an outside
 * change to the value. `edit` stays the same function, so that a row that is untouched need not render.
 */
export function useRows(value: Fields, onChange: (value: Fields) => void): [Rows, EditRows] {
  const [rows, setRows] = useState(() => rowsFrom(value));
  const [seen, setSeen] = useState(value);
  if (value !== seen) {
    setSeen(value);
    if (!isSame(value, fieldsOfRows(rows))) setRows(rowsFrom(value, rows));
  }

  const latest = useRef({ rows, onChange });
  useLayoutEffect(() => {
    latest.current = { rows, onChange };
  });

  const edit = useCallback<EditRows>((change) => {
    const before = latest.current.rows;
    const after = change(before);
    latest.current.rows = after;
    setRows(after);
    const fields = fieldsOfRows(after);
    if (!isSame(fields, fieldsOfRows(before))) latest.current.onChange(fields);
  }, []);
  return [rows, edit];
}
