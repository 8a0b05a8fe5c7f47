import { asList, type Value } from '@millrace/values';
import type { Path } from '../../editor/document/paths.ts';
import { readable } from '../labels.ts';
import { sortProblems } from '../problems.ts';
import { blankOf, defaultOf, isBlank, itemOf, listOptionOf } from '../schema.ts';
import { Setting } from '../setting.tsx';
import type { Slot } from '../slot.ts';
import { SeveralOf } from './choices.tsx';
import { Entries, type Entry, movedUp, nounOf } from './entries.tsx';

/** A list. Where one item may stand alone, it starts with a row and writes one item as itself. */
export function ListControl({ slot }: { slot: Slot }) {
  const listOption = listOptionOf(slot.schema);
  const item = itemOf(listOption ?? slot.schema);
  if (item.enum && !listOption) return <SeveralOf slot={slot} />;

  const given = asList(slot.value ?? defaultOf(slot.schema));
  const items = listOption && given.length === 0 ? [blankOf(item)] : given;
  const { byKey, rest } = sortProblems(slot.problems, [...items.keys()].map(String));

  function setItems(next: readonly Value[], changed?: Path): void {
    const written = listOption && next.length === 1 ? next[0] : [...next];
    // Left out, a list with a default would come back full.
    slot.set(isBlank(written) && isBlank(defaultOf(slot.schema)) ? undefined : written, changed);
  }

  const entries = items.map((value, place): Entry => {
    const path = [...slot.path, place];
    const isAlone = listOption && items.length === 1;
    const label = isAlone ? slot.label : `${readable(nounOf(slot.schema))} ${place + 1}`;
    const itemSlot: Slot = {
      schema: item,
      path,
      label,
      value,
      problems: byKey.get(String(place)) ?? [],
      isRequired: true,
      isBare: true,
      set: (next, changed = path) =>
        setItems(items.with(place, next === undefined ? blankOf(item) : next), changed),
    };
    return {
      label,
      control: <Setting slot={itemSlot} />,
      onRemove: isAlone ? undefined : () => setItems(items.toSpliced(place, 1)),
      onMoveUp: slot.schema.isOrdered ? () => setItems(movedUp(items, place)) : undefined,
    };
  });

  return (
    <Entries
      slot={{ ...slot, problems: rest }}
      entries={entries}
      onAdd={() => setItems([...items, blankOf(item)])}
    />
  );
}
