import { isNumeric, parseNumber, textOf } from '@millrace/values';
import { useState } from 'react';
import { call } from '../../api/client.ts';
import { Field, Input, Select } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import styles from './flow-tabs.module.css';
import { isTime, type Pointer } from './pointer.ts';

const DAY = 86_400;
const UNITS = [
  [60, 'minutes'],
  [3600, 'hours'],
  [DAY, 'days'],
  [7 * DAY, 'weeks'],
] as const;

const CONSEQUENCE = 'The next run delivers the records from there on, also those it gave before.';

interface DialogProps {
  flow: string;
  block: string;
  onClose(): void;
}

export function RewindDialog({
  flow,
  block,
  pointer,
  onClose,
}: DialogProps & { pointer: Pointer }) {
  const [count, setCount] = useState('1');
  const [unit, setUnit] = useState(isTime(pointer) ? DAY : 1);
  const body = { block, scope: pointer.scope, amount: Number(count) * unit };
  return (
    <FormDialog
      title={`Rewind the pointer of ${block}`}
      description={`It is at ${textOf(pointer.value)}. ${CONSEQUENCE}`}
      action="Rewind"
      work={() => call('POST /api/flows/:flow/pointers/rewind', { params: { flow }, body })}
      refreshes={['GET /api/flows/:flow/pointers']}
      done="The pointer is rewound."
      onClose={onClose}
    >
      <div className={styles.pair}>
        <Field label="Go back by">
          <Input
            required
            type="number"
            min={1}
            value={count}
            onChange={({ target }) => setCount(target.value)}
          />
        </Field>
        {isTime(pointer) && (
          <Field label="Unit">
            <Select value={unit} onChange={({ target }) => setUnit(Number(target.value))}>
              {UNITS.map(([seconds, name]) => (
                <option key={name} value={seconds}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </div>
    </FormDialog>
  );
}

interface SetDialogProps extends DialogProps {
  /** Without it, the dialog sets where a source that has never run is to start. */
  pointer?: Pointer;
  /** The id under which a renamed block keeps its pointer, even before the rename is published. */
  was?: string;
}

export function SetDialog({ flow, block, pointer, was, onClose }: SetDialogProps) {
  const [typed, setTyped] = useState(textOf(pointer?.value));
  const text = typed.trim();
  // A source gets its pointer spelled as it gave it.
  const value = isNumeric(pointer?.value) ? (parseNumber(text) ?? text) : text;
  const body = { block: was ?? block, scope: pointer?.scope, value };
  return (
    <FormDialog
      title={`Set the pointer of ${block}`}
      description={`${CONSEQUENCE} Earlier ones that it has not read are skipped.`}
      action="Set"
      work={() => call('POST /api/flows/:flow/pointers/set', { params: { flow }, body })}
      refreshes={['GET /api/flows/:flow/pointers']}
      done="The pointer is set."
      onClose={onClose}
    >
      <Field label="Value" hint="As the source writes it. A time is such as 2026-03-01T00:00:00Z.">
        <Input
          required
          pattern=".*\S.*"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
    </FormDialog>
  );
}
