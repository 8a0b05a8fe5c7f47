import type { JsonSchema } from '@millrace/flow';
import { asList, type Value } from '@millrace/values';
import { useRef } from 'react';
import styles from '../form.module.css';
import { SettingField } from '../frames.tsx';
import { choiceLabelOf, givenLabelOf } from '../labels.ts';
import { blankOf, defaultOf, fits, hintOf, optionsOf, type Shape, shapeOf } from '../schema.ts';
import { Setting } from '../setting.tsx';
import type { Slot } from '../slot.ts';
import { type Choice, ChoiceSelect } from './choices.tsx';

const SHAPE_NAMES: Partial<Record<Shape, string>> = {
  text: 'Text',
  number: 'A number',
  list: 'A list',
  map: 'Named values',
  object: 'With settings',
};

/** The values of an option that has only a few. */
function valuesOf(option: JsonSchema): readonly Value[] | undefined {
  if (option.type === 'boolean' && option.const === undefined) return [false, true];
  if (option.type === 'null') return [null];
  return option.enum ?? (option.const === undefined ? undefined : asList(option.const));
}

function nameOf(option: JsonSchema): string {
  return option.title ?? SHAPE_NAMES[shapeOf(option)] ?? `A ${hintOf(option, 'kind') ?? 'value'}`;
}

/** A setting that takes several forms: one choice among them, then that form's own control. */
export function UnionControl({ slot }: { slot: Slot }) {
  const { schema, set } = slot;
  const byDefault = defaultOf(schema);
  const value = slot.value === undefined ? byDefault : slot.value;
  const options = optionsOf(schema);
  const isListed = options.some(
    (option) => value !== undefined && valuesOf(option)?.includes(value),
  );
  const open = options.find(
    (option) => !isListed && value !== undefined && !valuesOf(option) && fits(option, value),
  );
  const setAside = useRef(new Map<JsonSchema, Value>());

  // Where some values have words, the rest only repeat what leaving the setting out does.
  const isOffered = (each: Value) => !schema.labels || each === value || givenLabelOf(schema, each);
  // An option with its own control is chosen by its place, in a list so that it is like no value.
  const choices = options.flatMap((option, place): Choice[] => {
    const listed = valuesOf(option)
      ?.filter(isOffered)
      .map((each) => ({
        value: each,
        label: choiceLabelOf(schema, each),
      }));
    return listed ?? [{ value: [place], label: nameOf(option) }];
  });

  function choose(choice: Value | undefined): void {
    if (open && value !== undefined) setAside.current.set(open, value);
    const option = Array.isArray(choice) ? options[Number(choice[0])] : undefined;
    if (option) set(setAside.current.get(option) ?? blankOf(option));
    else set(choice === byDefault ? undefined : choice);
  }

  const inner: Slot | undefined = open && {
    ...slot,
    schema: open,
    label: `${slot.label}: ${nameOf(open).toLowerCase()}`,
    isRequired: true,
    isBare: true,
    set: (next = blankOf(open), changed) => set(next, changed),
  };
  return (
    <div className={styles.whole}>
      <SettingField slot={open ? { ...slot, problems: [] } : slot}>
        <ChoiceSelect
          slot={slot}
          choices={choices}
          chosen={open ? [options.indexOf(open)] : value}
          onChoose={choose}
        />
      </SettingField>
      {inner && (
        <div className={styles.nested}>
          <Setting slot={inner} />
        </div>
      )}
    </div>
  );
}
