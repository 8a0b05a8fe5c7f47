import { keysOf, textOf } from '@millrace/values';
import { fieldsAt } from '../../editor/document/paths.ts';
import { ConditionInput } from '../../formula/condition-input.tsx';
import { FormulaInput } from '../../formula/formula-input.tsx';
import { Mapper } from '../../formula/mapper.tsx';
import { SettingField, SettingGroup } from '../frames.tsx';
import { sortProblems, wordProblems } from '../problems.ts';
import { isBlank, placeholderOf } from '../schema.ts';
import { type Slot, useForm } from '../slot.ts';

export function FormulaControl({ slot }: { slot: Slot }) {
  const { schema, value, set } = slot;
  const { kind } = schema;
  const common = {
    value: textOf(value),
    onChange: (text: string) => set(text || undefined),
    placeholder: placeholderOf(schema),
    readOnly: useForm().readOnly,
  };
  return (
    <SettingField slot={slot}>
      {schema.editor === 'condition' ? (
        <ConditionInput {...common} />
      ) : (
        <FormulaInput
          kind={kind === 'template' || kind === 'fieldPath' ? kind : 'formula'}
          {...common}
        />
      )}
    </SettingField>
  );
}

export function MapperControl({ slot }: { slot: Slot }) {
  const fields = fieldsAt(slot.value, []);
  const { byKey, rest } = sortProblems(slot.problems, keysOf(fields));
  return (
    <SettingGroup slot={{ ...slot, problems: rest }}>
      <Mapper
        value={fields}
        onChange={(next) => slot.set(isBlank(next) ? undefined : next)}
        errors={new Map([...byKey].map(([name, problems]) => [name, wordProblems(problems)]))}
        readOnly={useForm().readOnly}
      />
    </SettingGroup>
  );
}
