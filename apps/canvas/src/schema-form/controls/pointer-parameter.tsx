import { entriesOf, getField, isFields, type Value } from '@millrace/values';
import { useState } from 'react';
import { fieldsAt } from '../../editor/document/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/display.tsx';
import { Field, Input } from '../../ui/fields.tsx';
import { isBlank } from '../schema.ts';
import { useForm } from '../slot.ts';
import { Words } from '../words.tsx';

const POINTER = '{{ $pointer }}';

function settingsWithPointer(value: Value, path: string[] = []): string[] {
  if (typeof value === 'string') return /\$pointer\b/.test(value) ? [path.join('.')] : [];
  const members = isFields(value) ? entriesOf(value) : Array.isArray(value) ? value.entries() : [];
  return [...members].flatMap(([key, member]) => settingsWithPointer(member, [...path, `${key}`]));
}

/** Says where the request sends the pointer, or offers to add it to the named map `into`. */
export function PointerParameter({ into }: { into: string }) {
  const { value, setAt, readOnly } = useForm();
  const [text, setText] = useState('');
  const [sender] = settingsWithPointer(value);
  if (sender) {
    return (
      <Notice tone="good">
        <Words text={`\`${sender}\` sends the pointer: how far the last run got.`} />
      </Notice>
    );
  }
  if (readOnly) return null;

  const name = text.trim();
  const isTaken = !isBlank(getField(fieldsAt(value, [into]), name));
  const mayAdd = name !== '' && !isTaken;
  const add = () => mayAdd && setAt([into, name], POINTER);
  return (
    <Field
      label="Parameter that asks for changes"
      hint={<Words text={`It gets \`${POINTER}\`: how far the last run got.`} />}
      error={isTaken && `The ${into} has "${name}" already. Put ${POINTER} in its value there.`}
    >
      <div className="row">
        <Input
          placeholder="Such as updatedSince"
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={({ key }) => key === 'Enter' && add()}
        />
        <Button disabled={!mayAdd} onClick={add}>
          Add to the {into}
        </Button>
      </div>
    </Field>
  );
}
