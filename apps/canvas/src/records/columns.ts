import { columnsOf, getField, isFields, type Value } from '@millrace/values';
import { valueAt } from '../editor/document/paths.ts';
import { showValue } from './show-value.ts';

export interface Column {
  /** None where the record itself is the value. */
  steps: readonly string[];
  name: string;
  /** In pixels. */
  width: number;
}

const MEASURED_RECORDS = 30;
const CHARACTER_WIDTH = 7.3;
const PADDING = 24;
const NARROWEST = 56;
const WIDEST = 260;

interface Branch {
  members: Map<string, Branch>;
  /** Some record has something other than fields here. */
  hasValue: boolean;
}

function grow(branch: Branch, value: Value | undefined): void {
  if (value === undefined) return;
  if (!isFields(value)) {
    branch.hasValue = true;
    return;
  }
  for (const key of columnsOf(value)) {
    const member = branch.members.get(key) ?? { members: new Map(), hasValue: false };
    branch.members.set(key, member);
    grow(member, getField(value, key));
  }
}

function leavesOf({ members, hasValue }: Branch, steps: string[]): string[][] {
  const own = hasValue || (members.size === 0 && steps.length > 0) ? [steps] : [];
  return [...own, ...[...members].flatMap(([key, member]) => leavesOf(member, [...steps, key]))];
}

/** A key with a dot in it must not look like a nested field. */
function nameOf(steps: readonly string[]): string {
  const names = steps.map((key) => (key === '' || key.includes('.') ? `\`${key}\`` : key));
  return names.join('.') || 'value';
}

/** Every field of any record, with nested ones under dotted names and beside their siblings. */
export function tableColumnsOf(records: readonly Value[]): Column[] {
  const root: Branch = { members: new Map(), hasValue: false };
  for (const record of records) grow(root, record);
  const measured = records.slice(0, MEASURED_RECORDS);
  return leavesOf(root, []).map((steps) => {
    const name = nameOf(steps);
    const lengths = measured.map((record) => showValue(valueAt(record, steps)).text.length);
    const wanted = Math.ceil(Math.max(name.length, ...lengths) * CHARACTER_WIDTH) + PADDING;
    return { steps, name, width: Math.min(WIDEST, Math.max(NARROWEST, wanted)) };
  });
}
