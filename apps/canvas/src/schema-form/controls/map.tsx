import { asList, entriesOf, fieldsFrom, textOf, toValue, type Value } from '@millrace/values';
import { useRef, useState } from 'react';
import { fieldsAt, type Path } from '../../editor/document/paths.ts';
import { Field, Input } from '../../ui/fields.tsx';
import { useDraft } from '../draft.ts';
import styles from '../form.module.css';
import { readable } from '../labels.ts';
import { sortProblems } from '../problems.ts';
import { blankOf, itemOf } from '../schema.ts';
import { Setting } from '../setting.tsx';
import { type Slot, useForm } from '../slot.ts';
import { Entries, type Entry, movedUp, nounOf } from './entries.tsx';

type Pair = readonly [name: string, value: Value];

/** Values under names of the user's choice. A new row joins the document once it has a name. */
export function MapControl({ slot }: { slot: Slot }) {
  const [unnamed, setUnnamed] = useState<{ value: Value }>();
  const item = itemOf(slot.schema);
  const noun = nounOf(slot.schema);
  const pairs: readonly Pair[] = entriesOf(fieldsAt(slot.value, []));
  const names = pairs.map(([name]) => name);
  const reserved = asList(toValue(slot.schema.reservedNames)).map(textOf);
  const { byKey, rest } = sortProblems(slot.problems, names);

  function setPairs(next: readonly Pair[], changed?: Path): void {
    slot.set(next.length === 0 ? undefined : fieldsFrom(next), changed);
  }

  function entryOf(name: string | undefined, value: Value, place: number): Entry {
    const path = [...slot.path, name ?? ''];
    const label = name || `${noun} ${place + 1}`;
    const valueSlot: Slot = {
      schema: item,
      path,
      label: `Value of ${label}`,
      value,
      problems: name === undefined ? [] : (byKey.get(name) ?? []),
      isRequired: true,
      isBare: true,
      set(next = blankOf(item), changed = path) {
        if (name === undefined) setUnnamed({ value: next });
        else setPairs(pairs.with(place, [name, next]), changed);
      },
    };
    function rename(to: string): void {
      setPairs(pairs.toSpliced(place, 1, [to, value]));
      if (name === undefined) setUnnamed(undefined);
    }
    const mayMove = slot.schema.isOrdered && name !== undefined;
    return {
      label,
      name: (
        <NameInput
          label={`${readable(noun)} ${place + 1} name`}
          setting={`${path.join('.')}:name`}
          name={name}
          others={[...names.toSpliced(place, 1), ...reserved]}
          onRename={rename}
        />
      ),
      control: <Setting slot={valueSlot} />,
      onRemove: () =>
        name === undefined ? setUnnamed(undefined) : setPairs(pairs.toSpliced(place, 1)),
      onMoveUp: mayMove ? () => setPairs(movedUp(pairs, place)) : undefined,
    };
  }

  const entries = pairs.map(([name, value], place) => entryOf(name, value, place));
  if (unnamed) entries.push(entryOf(undefined, unnamed.value, pairs.length));
  return (
    <Entries
      slot={{ ...slot, problems: rest }}
      entries={entries}
      onAdd={() => setUnnamed(unnamed ?? { value: blankOf(item) })}
    />
  );
}

interface NameInputProps {
  label: string;
  setting: string;
  name: string | undefined;
  others: readonly string[];
  onRename(name: string): void;
}

/** While the typed name is empty or taken, the entry keeps the name that it had before. */
function NameInput({ label, setting, name, others, onRename }: NameInputProps) {
  const [draft, setDraft] = useDraft(setting, name);
  const nameAtFocus = useRef(name);

  function type(text: string): void {
    if (text !== '' && !others.includes(text)) {
      setDraft(undefined);
      onRename(text);
      return;
    }
    const earlier = nameAtFocus.current;
    const kept = earlier !== undefined && !others.includes(earlier) ? earlier : name;
    const why = text === '' ? 'It needs a name.' : 'That name is taken.';
    setDraft({ text, standsFor: kept, mistake: kept ? `${why} It is still "${kept}".` : why });
    if (kept !== undefined && kept !== name) onRename(kept);
  }

  return (
    <div className={`${styles.bare} ${styles.name}`}>
      <Field label={<span className="unseen">{label}</span>} error={draft?.mistake}>
        <Input
          placeholder="Name"
          autoComplete="off"
          spellCheck={false}
          readOnly={useForm().readOnly}
          value={draft?.text ?? name ?? ''}
          onFocus={() => {
            nameAtFocus.current = name;
          }}
          onChange={({ target }) => type(target.value)}
        />
      </Field>
    </div>
  );
}
