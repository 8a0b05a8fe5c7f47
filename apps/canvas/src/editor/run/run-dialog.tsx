import { asList, entriesOf, keysOf, textOf, type Value } from '@millrace/values';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field, Input, Select } from '../../ui/fields.tsx';
import { fieldsAt, textAt, valueAt, withValue } from '../document/paths.ts';
import { useEditor } from '../store.ts';
import { needsValue, type RunChoice } from './run-choice.ts';

const MODE_HINTS = {
  incremental: 'Sources with a pointer read only what has changed.',
  full: 'Reads everything again, and replaces what earlier runs wrote.',
};

interface Props {
  choice: RunChoice;
  onRun(choice: RunChoice): void;
  onClose(): void;
}

export default function RunDialog({ choice: first, onRun, onClose }: Props) {
  const document = useEditor((state) => state.document);
  const [choice, setChoice] = useState(first);
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" kind="primary" icon={Play}>
        Run
      </Button>
    </>
  );
  return (
    <Dialog title="Run the flow" footer={footer} onSubmit={() => onRun(choice)} onClose={onClose}>
      {entriesOf(fieldsAt(document, ['inputs'])).map(([name, declaration]) => (
        <InputField
          key={name}
          name={name}
          declaration={declaration}
          text={textOf(valueAt(choice.inputs, [name]))}
          onChange={(text) =>
            setChoice({ ...choice, inputs: withValue(choice.inputs, [name], text || undefined) })
          }
        />
      ))}
      <Field label="Kind of run" hint={MODE_HINTS[choice.mode]}>
        <Select
          value={choice.mode}
          onChange={({ target }) =>
            setChoice({ ...choice, mode: target.value === 'full' ? 'full' : 'incremental' })
          }
        >
          <option value="incremental">Incremental</option>
          <option value="full">Full</option>
        </Select>
      </Field>
      <Field label="Stages" hint="A stage is the blocks that record wires join.">
        <Select
          value={choice.stage ?? ''}
          onChange={({ target }) => setChoice({ ...choice, stage: target.value || undefined })}
        >
          <option value="">All</option>
          {keysOf(fieldsAt(document, ['blocks'])).map((id) => (
            <option key={id} value={id}>
              Only the stage of {id}
            </option>
          ))}
        </Select>
      </Field>
    </Dialog>
  );
}

/** The server reads text as the declared type. */
function InputField({
  name,
  declaration,
  text,
  onChange,
}: {
  name: string;
  declaration: Value;
  text: string;
  onChange(text: string): void;
}) {
  const isBoolean = textAt(declaration, ['type']) === 'boolean';
  const choices = asList(valueAt(declaration, ['choices']) ?? (isBoolean ? [true, false] : [])).map(
    textOf,
  );
  const usual = textOf(valueAt(declaration, ['default']));
  const control = {
    value: text,
    required: needsValue(declaration),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <Field label={name} hint={textAt(declaration, ['description'])}>
      {choices.length === 0 ? (
        <Input placeholder={usual} {...control} />
      ) : (
        <Select {...control}>
          <option value="">{usual ? `The default (${usual})` : 'Not given'}</option>
          {choices.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </Select>
      )}
    </Field>
  );
}
