import type { JsonSchema } from '@millrace/flow';
import { entriesOf, type Fields, fieldsFrom, getField, type Value } from '@millrace/values';
import { useRef } from 'react';
import { fieldsAt } from '../../editor/document/paths.ts';
import { Switch } from '../../ui/fields.tsx';
import styles from '../form.module.css';
import { SettingField, SettingGroup } from '../frames.tsx';
import { choiceLabelOf } from '../labels.ts';
import { Members } from '../members.tsx';
import { sortProblems } from '../problems.ts';
import { discriminatorOf, hintOf, isBlank, membersOf, optionsOf } from '../schema.ts';
import { type Slot, useForm } from '../slot.ts';
import { ChoiceSelect } from './choices.tsx';
import { PointerParameter } from './pointer-parameter.tsx';

/** Settings that belong together. If being there at all means something, it has a switch. */
export function ObjectControl({ slot }: { slot: Slot }) {
  const { schema, value, label, set } = slot;
  const { readOnly } = useForm();
  const switchedOff = useRef<Value>({});
  if (slot.isBare) {
    return (
      <fieldset className={styles.form} aria-label={label}>
        <Members slot={slot} />
      </fieldset>
    );
  }

  const hasSwitch = !slot.isRequired && schema.default === undefined;
  const isOn = !hasSwitch || value !== undefined;
  const pointerIn = hintOf(schema, 'pointerIn');
  const setUnlessBlank: Slot['set'] = (next, changed) =>
    set(isBlank(next) ? undefined : next, changed);

  function switchTo(on: boolean): void {
    if (!on) switchedOff.current = value ?? {};
    set(on ? switchedOff.current : undefined);
  }

  const toggle = hasSwitch && (
    <Switch aria-label={label} checked={isOn} disabled={readOnly} onCheckedChange={switchTo} />
  );
  return (
    <div className={styles.whole}>
      <SettingGroup slot={{ ...slot, problems: isOn ? [] : slot.problems }} aside={toggle} />
      {isOn && (
        <fieldset className={styles.nested} aria-label={`${label} settings`}>
          <Members slot={hasSwitch ? slot : { ...slot, set: setUnlessBlank }}>
            {pointerIn && <PointerParameter into={pointerIn} />}
          </Members>
        </fieldset>
      )}
    </div>
  );
}

/** One of several kinds of object, told apart by a member such as `type`. */
export function VariantsControl({ slot }: { slot: Slot }) {
  const tag = discriminatorOf(slot.schema) ?? '';
  const fields = fieldsAt(slot.value, []);
  const tagOf = (option: JsonSchema) => membersOf(option).get(tag) ?? {};
  const optionFor = (kind: Value | undefined) =>
    optionsOf(slot.schema).find((option) => tagOf(option).const === kind);
  const chosen = getField(fields, tag) ?? (slot.value === undefined ? undefined : '');
  const option = optionFor(chosen);
  const { byKey, rest } = sortProblems(slot.problems, [tag]);
  // Arrow keys pass through other kinds on the way, which must not cost any settings.
  const setAside = useRef(new Map<Value | undefined, Fields>());

  function choose(kind: Value | undefined): void {
    setAside.current.set(chosen, fields);
    const next = optionFor(kind);
    if (!next) {
      slot.set(undefined);
      return;
    }
    const shared = entriesOf(fields).filter(([name]) => name !== tag && membersOf(next).has(name));
    slot.set(setAside.current.get(kind) ?? fieldsFrom([[tag, kind], ...shared]));
  }

  const choices = optionsOf(slot.schema).map((each) => {
    const value = tagOf(each).const ?? null;
    return { value, label: tagOf(each).title ?? choiceLabelOf(slot.schema, value) };
  });
  const description = (option && tagOf(option).description) ?? slot.schema.description;
  const problems = option ? (byKey.get(tag) ?? []) : [...(byKey.get(tag) ?? []), ...rest];
  return (
    <div className={styles.whole}>
      <SettingField slot={{ ...slot, schema: { ...slot.schema, description }, problems }}>
        <ChoiceSelect slot={slot} choices={choices} chosen={chosen} onChoose={choose} />
      </SettingField>
      {slot.value !== undefined && (
        <fieldset className={styles.nested} aria-label={`${slot.label} settings`}>
          <Members
            slot={{ ...slot, schema: option ?? {}, problems: option ? rest : [] }}
            except={[tag]}
          />
        </fieldset>
      )}
    </div>
  );
}
