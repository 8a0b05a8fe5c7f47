import {
  entriesOf,
  type Fields,
  fieldsFrom,
  getField,
  isFields,
  isSame,
  keysOf,
  type Value,
} from '@millrace/values';
import { fieldsAt, textAt, valueAt } from '../../editor/document/paths.ts';

export interface SettingChange {
  /** Such as `with.query.limit`. */
  setting: string;
  before: Value | undefined;
  after: Value | undefined;
}

export interface PartChange {
  part: 'Flow' | 'Trigger' | 'Block' | 'Note';
  name: string;
  change: 'added' | 'removed' | 'changed' | 'renamed';
  formerName?: string;
  settings: SettingChange[];
}

export interface FlowChanges {
  parts: PartChange[];
  /** What was moved or resized, which changes nothing that the flow does. */
  moved: string[];
}

const SECTIONS = [
  ['Trigger', 'triggers'],
  ['Block', 'blocks'],
  ['Note', 'notes'],
] as const;

const NOTE_SIZE = ['width', 'height'];
/** Their keys are names of settings, whose order means nothing. Elsewhere it may be that of columns. */
const UNORDERED = ['', 'with'];

export function changesBetween(before: Value, after: Value): FlowChanges {
  const own = (flow: Value) => without(flow, ['layout', ...SECTIONS.map(([, key]) => key)]);
  const settings = [
    ...settingChanges(own(before), own(after)),
    // Forks are taken in the order in which the blocks are listed.
    ...orderChange(fieldsAt(before, ['blocks']), fieldsAt(after, ['blocks']), 'blocks'),
  ];
  const parts = SECTIONS.flatMap(([part, key]) =>
    partChanges(part, fieldsAt(before, [key]), fieldsAt(after, [key])),
  );
  if (settings.length > 0) parts.unshift({ part: 'Flow', name: '', change: 'changed', settings });
  return { parts, moved: movedBetween(before, after) };
}

function partChanges(part: PartChange['part'], before: Fields, after: Fields): PartChange[] {
  const content = (value: Value | undefined) => without(value, part === 'Note' ? NOTE_SIZE : []);
  // A renamed block keeps its first id in `was`.
  const firstId = (all: Fields, name: string) => textAt(all, [name, 'was']) ?? name;
  const gone = new Set(keysOf(before).filter((name) => getField(after, name) === undefined));

  const changes = entriesOf(after).flatMap(([name, value]): PartChange[] => {
    const earlier = getField(before, name);
    if (earlier !== undefined) {
      const settings = settingChanges(content(earlier), content(value));
      return settings.length > 0 ? [{ part, name, change: 'changed', settings }] : [];
    }
    const formerName = [...gone].find((other) => firstId(before, other) === firstId(after, name));
    if (formerName === undefined) {
      return [{ part, name, change: 'added', settings: settingChanges({}, content(value)) }];
    }
    gone.delete(formerName);
    const former = without(getField(before, formerName), ['was']);
    const settings = settingChanges(former, without(value, ['was']));
    return [{ part, name, change: 'renamed', formerName, settings }];
  });
  for (const name of gone) {
    const settings = settingChanges(content(getField(before, name)), {});
    changes.push({ part, name, change: 'removed', settings });
  }
  return changes;
}

function settingChanges(
  before: Value | undefined,
  after: Value | undefined,
  setting = '',
): SettingChange[] {
  if (isSame(before, after)) return [];
  const opens = (value: Value | undefined) => value === undefined || isFields(value);
  const [earlier, later] = [fieldsAt(before, []), fieldsAt(after, [])];
  const keys = [...new Set([...keysOf(later), ...keysOf(earlier)])];
  if (!opens(before) || !opens(after) || keys.length === 0) return [{ setting, before, after }];
  return [
    ...keys.flatMap((key) =>
      settingChanges(
        getField(earlier, key),
        getField(later, key),
        setting ? `${setting}.${key}` : key,
      ),
    ),
    ...(UNORDERED.includes(setting) ? [] : orderChange(earlier, later, setting)),
  ];
}

function orderChange(earlier: Fields, later: Fields, setting: string): SettingChange[] {
  const shared = (one: Fields, other: Fields) =>
    keysOf(one)
      .filter((key) => getField(other, key) !== undefined)
      .join(', ');
  const [before, after] = [shared(earlier, later), shared(later, earlier)];
  return before === after ? [] : [{ setting: `order of ${setting}`, before, after }];
}

function movedBetween(before: Value, after: Value): string[] {
  const differs = (...path: string[]) => !isSame(valueAt(before, path), valueAt(after, path));
  return SECTIONS.flatMap(([part, key]) =>
    keysOf(fieldsAt(after, [key]))
      .filter((name) => valueAt(before, [key, name]) !== undefined)
      .filter(
        (name) =>
          differs('layout', part === 'Block' ? name : `${part.toLowerCase()}:${name}`) ||
          (part === 'Note' && NOTE_SIZE.some((side) => differs(key, name, side))),
      ),
  );
}

function without(value: Value | undefined, keys: readonly string[]): Value | undefined {
  if (!isFields(value)) return value;
  return fieldsFrom(entriesOf(value).filter(([key]) => !keys.includes(key)));
}
