import { parseNumber, textOf, toValue } from '@millrace/values';
import { type ClipboardEvent, useId } from 'react';
import { Badge } from '../../ui/display.tsx';
import { Input, TextArea } from '../../ui/fields.tsx';
import { useDraft } from '../draft.ts';
import { SettingField } from '../frames.tsx';
import { givenLabelOf } from '../labels.ts';
import { placeholderOf } from '../schema.ts';
import { type Slot, useForm } from '../slot.ts';

export function TextControl({ slot }: { slot: Slot }) {
  const { schema, path, value, set } = slot;
  const { readOnly, savedSecrets } = useForm();
  const listId = useId();
  const text = textOf(value);
  const isSaved = value === undefined && savedSecrets.includes(path.join('.'));
  const common = {
    value: text,
    readOnly,
    placeholder: isSaved ? 'Type to replace it' : placeholderOf(schema),
    onChange: ({ target }: { target: { value: string } }) => set(target.value || undefined),
  };

  /** A one-line input would drop the line ends of a private key. */
  function pasteWhole(event: ClipboardEvent): void {
    const pasted = event.clipboardData.getData('text');
    if (readOnly || !pasted.trim().includes('\n')) return;
    event.preventDefault();
    set(pasted);
  }

  if (schema.secret) {
    return (
      <SettingField slot={slot}>
        <Input type="password" autoComplete="new-password" onPaste={pasteWhole} {...common} />
      </SettingField>
    );
  }
  if (schema.editor === 'multiline' || text.includes('\n')) {
    return (
      <SettingField slot={slot}>
        <TextArea rows={2} {...common} />
      </SettingField>
    );
  }
  const examples = schema.examples?.map(toValue);
  const inWords = givenLabelOf(schema, text);
  return (
    <SettingField slot={slot} aside={inWords && <Badge>{inWords}</Badge>}>
      <Input autoComplete="off" spellCheck={false} list={examples && listId} {...common} />
      {examples && (
        <datalist id={listId}>
          {examples.map((example) => (
            <option key={textOf(example)} value={textOf(example)}>
              {givenLabelOf(schema, example)}
            </option>
          ))}
        </datalist>
      )}
    </SettingField>
  );
}

export function NumberControl({ slot }: { slot: Slot }) {
  const { schema, path, value, set } = slot;
  const [draft, setDraft] = useDraft(path.join('.'), value);

  function type(text: string): void {
    // "5." and ".5" are what a person types on the way to "5.5" and for "0.5".
    const number = parseNumber(text.trim().replace(/\.$/, '').replace(/^\./, '0.'));
    if (number === undefined && text.trim() !== '') {
      const example = schema.type === 'integer' ? 'a whole number' : 'a number, such as 2.5';
      setDraft({ text, standsFor: value, mistake: `Expected ${example}.` });
    } else {
      setDraft({ text, standsFor: number });
      set(number);
    }
  }

  return (
    <SettingField slot={slot} mistake={draft?.mistake}>
      <Input
        inputMode="decimal"
        autoComplete="off"
        readOnly={useForm().readOnly}
        placeholder={placeholderOf(schema)}
        value={draft?.text ?? textOf(value)}
        onChange={({ target }) => type(target.value)}
      />
    </SettingField>
  );
}
