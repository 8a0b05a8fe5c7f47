import { asList, stringifyJson, textOf, type Value } from '@millrace/values';
import { Select, Switch } from '../../ui/fields.tsx';
import styles from '../form.module.css';
import { SettingField, SettingGroup } from '../frames.tsx';
import { choiceLabelOf } from '../labels.ts';
import { defaultOf, hintOf, itemOf } from '../schema.ts';
import { type Slot, useForm } from '../slot.ts';

export interface Choice {
  value: Value;
  label: string;
}

/** Text stands for itself, so that the page's markup says what is chosen. */
function tokenOf(value: Value | undefined): string {
  if (value === undefined) return '';
  return typeof value === 'string' && value !== '' ? value : `=${stringifyJson(value)}`;
}

interface ChoiceSelectProps {
  slot: Slot;
  choices: readonly Choice[];
  chosen: Value | undefined;
  onChoose(value: Value | undefined): void;
  /** What follows a chosen value that is not among the choices. */
  strayNote?: string;
}

/** With no default to fall back on, it also offers to choose nothing. */
export function ChoiceSelect({
  slot: { schema, isRequired },
  choices,
  chosen,
  onChoose,
  strayNote = ' (not allowed)',
}: ChoiceSelectProps) {
  const byToken = new Map(choices.map((choice) => [tokenOf(choice.value), choice]));
  const offersNothing = chosen === undefined || (!isRequired && schema.default === undefined);
  return (
    <Select
      disabled={useForm().readOnly}
      value={tokenOf(chosen)}
      onChange={({ target }) => onChoose(byToken.get(target.value)?.value)}
    >
      {offersNothing && (
        <option value="">
          {hintOf(schema, 'placeholder') ?? (isRequired ? 'Choose…' : 'Automatic')}
        </option>
      )}
      {[...byToken].map(([token, { label }]) => (
        <option key={token} value={token}>
          {label}
        </option>
      ))}
      {chosen !== undefined && !byToken.has(tokenOf(chosen)) && (
        <option value={tokenOf(chosen)}>{textOf(chosen) + strayNote}</option>
      )}
    </Select>
  );
}

function OneOf({ slot, values }: { slot: Slot; values: readonly Value[] }) {
  const byDefault = defaultOf(slot.schema);
  return (
    <SettingField slot={slot}>
      <ChoiceSelect
        slot={slot}
        choices={values.map((value) => ({ value, label: choiceLabelOf(slot.schema, value) }))}
        chosen={slot.value ?? byDefault}
        onChoose={(value) => slot.set(value === byDefault ? undefined : value)}
      />
    </SettingField>
  );
}

export function ChoiceControl({ slot }: { slot: Slot }) {
  return <OneOf slot={slot} values={slot.schema.enum ?? [slot.schema.const ?? null]} />;
}

/** Without a default, leaving it out may mean neither yes nor no, which a switch cannot show. */
export function BooleanControl({ slot }: { slot: Slot }) {
  const { readOnly } = useForm();
  const byDefault = defaultOf(slot.schema);
  if (byDefault === undefined) return <OneOf slot={slot} values={[true, false]} />;
  const toggle = (
    <Switch
      aria-label={slot.label}
      checked={(slot.value ?? byDefault) === true}
      disabled={readOnly}
      onCheckedChange={(isOn) => slot.set(isOn === byDefault ? undefined : isOn)}
    />
  );
  return <SettingGroup slot={slot} aside={toggle} />;
}

/** A list of values from a fixed few. */
export function SeveralOf({ slot }: { slot: Slot }) {
  const { readOnly } = useForm();
  const item = itemOf(slot.schema);
  const chosen = asList(slot.value ?? defaultOf(slot.schema));
  const offered = [...new Set<Value>([...(item.enum ?? []), ...chosen])];

  function toggle(choice: Value): void {
    const isOn = chosen.includes(choice);
    const next = isOn ? chosen.filter((each) => each !== choice) : [...chosen, choice];
    slot.set(textOf(next) === textOf(defaultOf(slot.schema) ?? []) ? undefined : next);
  }

  return (
    <SettingGroup slot={slot}>
      <div className={styles.checks}>
        {offered.map((choice) => (
          <label key={tokenOf(choice)}>
            <input
              type="checkbox"
              disabled={readOnly}
              checked={chosen.includes(choice)}
              onChange={() => toggle(choice)}
            />
            {choiceLabelOf(item, choice)}
          </label>
        ))}
      </div>
    </SettingGroup>
  );
}
