import { entriesOf, isFields, type Value } from '@millrace/values';
import type { FieldSteps } from '../formula/insert-field.ts';

const LONGEST_CLOSED_TEXT = 40;
const LONGEST_OPEN_LIST = 5;
const DEEPEST_OPEN = 3;

export interface TreeRow {
  id: string;
  name: string;
  value: Value;
  /** From its own record. */
  steps: FieldSteps;
  depth: number;
  /** Among its siblings, from 1. */
  place: number;
  siblings: number;
  /** Absent where there is nothing to open. A long text opens to show the whole of it. */
  isOpen?: boolean;
}

function membersOf(value: Value): [string | number, Value][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isFields(value) ? entriesOf(value) : [];
}

function sizeOf(value: Value): number {
  if (Array.isArray(value)) return value.length;
  return isFields(value) ? Object.keys(value).length : 0;
}

/** The rows on show. `toggled` holds the ids of those that are not as they started. */
export function treeRowsOf(records: readonly Value[], toggled: ReadonlySet<string>): TreeRow[] {
  const rows: TreeRow[] = [];

  function add(row: TreeRow, startsOpen: boolean): void {
    const { value } = row;
    const isLongText =
      typeof value === 'string' && (value.length > LONGEST_CLOSED_TEXT || value.includes('\n'));
    const opens = isLongText || sizeOf(value) > 0;
    const isOpen = opens ? (startsOpen && !isLongText) !== toggled.has(row.id) : undefined;
    rows.push({ ...row, isOpen });
    if (isOpen) addMembers(row, row.depth + 1);
  }

  function addMembers(parent: Pick<TreeRow, 'id' | 'value' | 'steps'>, depth: number): void {
    const members = membersOf(parent.value);
    for (const [place, [step, value]] of members.entries()) {
      const isLongList = Array.isArray(value) && value.length > LONGEST_OPEN_LIST;
      const isLaterItem = typeof step === 'number' && step > 0;
      const row = {
        id: `${parent.id}/${JSON.stringify(step)}`,
        name: typeof step === 'number' ? `[${step}]` : step || '""',
        value,
        steps: [...parent.steps, step],
        depth,
        place: place + 1,
        siblings: members.length,
      };
      add(row, depth < DEEPEST_OPEN && !isLongList && !isLaterItem);
    }
  }

  const [first = null] = records;
  if (records.length === 1 && sizeOf(first) > 0) addMembers({ id: '', value: first, steps: [] }, 0);
  else {
    for (const [place, value] of records.entries()) {
      const name = records.length === 1 ? 'value' : `Record ${place + 1}`;
      const siblings = records.length;
      add(
        { id: `${place}`, name, value, steps: [], depth: 0, place: place + 1, siblings },
        place === 0,
      );
    }
  }
  return rows;
}
