import { stringifyJson, textOf, type Value } from '@millrace/values';
import { Braces } from 'lucide-react';
import { useState } from 'react';
import { FormulaInput } from '../../formula/formula-input.tsx';
import { IconButton } from '../../ui/button.tsx';
import { Input, TextArea } from '../../ui/fields.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { useDraft } from '../draft.ts';
import styles from '../form.module.css';
import { SettingField } from '../frames.tsx';
import { readJson } from '../read-json.ts';
import { placeholderOf } from '../schema.ts';
import { type Slot, useForm } from '../slot.ts';

const MODES = [
  ['text', 'Text'],
  ['json', 'JSON'],
] as const;
type Mode = (typeof MODES)[number][0];

const LONGEST_ONE_LINE = 40;
const MOST_ROWS = 16;

function jsonOf(value: Value | undefined): string {
  if (value === undefined || value === '') return '';
  const short = stringifyJson(value);
  return short.length <= LONGEST_ONE_LINE ? short : stringifyJson(value, 2);
}

/** Any value: written as JSON, or as text that needs no quotes. */
export function AnyControl({ slot }: { slot: Slot }) {
  const { schema, path, value, isBare, set } = slot;
  const { readOnly } = useForm();
  const [draft, setDraft] = useDraft(path.join('.'), value);
  const isText = typeof value === 'string';
  const startsAsText = !draft && (isText || (value === undefined && schema.editor !== 'json'));
  const [wanted, setWanted] = useState<Mode>(startsAsText ? 'text' : 'json');
  const mode = isText || value === undefined ? wanted : 'json';
  const json = draft?.text ?? jsonOf(value);

  function typeJson(text: string): void {
    setWanted('json');
    // No JSON begins so, and a formula alone is the commonest value of all.
    const isTemplate = schema.kind === 'valueTemplate' && text.startsWith('{{');
    const read = isTemplate
      ? { value: text }
      : text.trim() === ''
        ? { value: undefined }
        : readJson(text);
    if ('mistake' in read) setDraft({ text, standsFor: value, mistake: read.mistake });
    else {
      setDraft({ text, standsFor: read.value });
      set(read.value);
    }
  }

  function switchTo(next: Mode): void {
    if (next === mode) return;
    setWanted(next);
    setDraft(undefined);
    if (next === 'text') set((draft?.mistake ? draft.text : textOf(value)) || undefined);
    else if (isText && 'value' in readJson(value)) typeJson(value);
  }

  const asText = { value: textOf(value), placeholder: placeholderOf(schema), readOnly };
  const modes = !readOnly && (
    <Segmented label={`Write ${slot.label} as`} value={mode} choices={MODES} onChange={switchTo} />
  );
  return (
    <div className={styles.entry}>
      <SettingField
        slot={slot}
        mistake={draft?.mistake && `${draft.mistake} It is not saved until it is valid JSON.`}
        aside={modes}
      >
        {mode === 'json' ? (
          <TextArea
            className={styles.code}
            spellCheck={false}
            readOnly={readOnly}
            placeholder={asText.placeholder}
            rows={Math.min(MOST_ROWS, Math.max(isBare ? 1 : 3, json.split('\n').length))}
            value={json}
            onChange={({ target }) => typeJson(target.value)}
          />
        ) : schema.kind === 'valueTemplate' ? (
          <FormulaInput kind="template" onChange={(text) => set(text || undefined)} {...asText} />
        ) : (
          <Input onChange={({ target }) => set(target.value || undefined)} {...asText} />
        )}
      </SettingField>
      {isBare && !readOnly && (
        <IconButton
          small
          icon={Braces}
          label={`Write ${slot.label} as JSON`}
          aria-pressed={mode === 'json'}
          onClick={() => switchTo(mode === 'json' ? 'text' : 'json')}
        />
      )}
    </div>
  );
}
