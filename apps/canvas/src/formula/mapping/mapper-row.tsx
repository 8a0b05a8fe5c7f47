import type { SampledField } from '@millrace/formula';
import { textOf } from '@millrace/values';
import { GripVertical, X } from 'lucide-react';
import { type ClipboardEvent, type DragEvent, type KeyboardEvent, memo, useId } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { CONTROL_CLASS } from '../../ui/fields.tsx';
import { FormulaInput } from '../formula-input.tsx';
import styles from './mapper.module.css';
import {
  guessFor,
  namesIn,
  type Row,
  renamed,
  withoutRow,
  withRow,
  withRowMoved,
  withRowsAdded,
} from './rows.ts';
import type { EditRows } from './use-rows.ts';

export const DRAGGED_ROW = 'application/x-millrace-row';

interface Props {
  row: Row;
  /** From 0. */
  place: number;
  fields: readonly SampledField[];
  error?: string;
  readOnly?: boolean;
  /** The side of it on which what is being dragged would land. */
  dropSide?: 'before' | 'after';
  edit: EditRows;
  onRemoved(): void;
}

export const MapperRow = memo(function MapperRow(props: Props) {
  const { row, place, fields, error, readOnly, dropSide, edit, onRemoved } = props;
  const noteId = useId();
  const title = row.name ? row.key : `field ${place + 1}`;
  const isUnfilled = row.formula === '' && row.name !== '';
  const nameNote = noteOnName(row);
  const change = (changed: (row: Row) => Row) => edit((rows) => withRow(rows, row.id, changed));

  function acceptGuess(): void {
    if (row.isGuess) change((each) => ({ ...each, isGuess: false }));
  }

  function moveByKey(event: KeyboardEvent): void {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    event.stopPropagation();
    edit((rows) => withRowMoved(rows, row.id, place + (event.key === 'ArrowUp' ? -1 : 1)));
  }

  function startDrag({ dataTransfer, currentTarget }: DragEvent): void {
    dataTransfer.effectAllowed = 'move';
    dataTransfer.setData(DRAGGED_ROW, String(row.id));
    dataTransfer.setDragImage(currentTarget.closest('li') ?? currentTarget, 8, 16);
  }

  function pasteNames(event: ClipboardEvent<HTMLInputElement>): void {
    const { selectionStart, selectionEnd } = event.currentTarget;
    const [first, ...others] = namesIn(event.clipboardData.getData('text/plain'));
    const replacesAll = selectionStart === 0 && selectionEnd === row.name.length;
    if (readOnly || !replacesAll || first === undefined || others.length === 0) return;
    event.preventDefault();
    const added = others.map((name) => ({ name, formula: guessFor(name, fields) }));
    edit((rows) =>
      withRowsAdded(
        withRow(rows, row.id, (each) => renamed(each, first, fields)),
        added,
        place + 1,
      ),
    );
  }

  function remove(): void {
    edit((rows) => withoutRow(rows, row.id));
    onRemoved();
  }

  return (
    <li className={styles.row} data-drop={dropSide}>
      {!readOnly && (
        <IconButton
          small
          draggable
          icon={GripVertical}
          label={`Move ${title}`}
          shortcut="↑ ↓"
          aria-keyshortcuts="ArrowUp ArrowDown"
          className={styles.grip}
          onKeyDown={moveByKey}
          onDragStart={startDrag}
        />
      )}
      <div className={styles.name}>
        <input
          className={CONTROL_CLASS}
          aria-label={`Name of field ${place + 1}`}
          aria-describedby={nameNote && `${noteId}name`}
          placeholder="Name"
          autoComplete="off"
          spellCheck={false}
          value={row.name}
          readOnly={readOnly}
          onFocus={acceptGuess}
          onPaste={pasteNames}
          onChange={({ target }) => change((each) => renamed(each, target.value, fields))}
        />
        {nameNote && (
          <p id={`${noteId}name`} className={styles.warning}>
            {nameNote}
          </p>
        )}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the editor lose the focus */}
      <div className={styles.formula} onBlur={acceptGuess}>
        <FormulaInput
          kind="formula"
          label={`Formula for ${title}`}
          links={error && !isUnfilled ? { 'aria-invalid': true, 'aria-describedby': noteId } : {}}
          placeholder="Formula"
          value={textOf(row.formula)}
          isGuess={row.isGuess}
          readOnly={readOnly}
          onChange={(formula) => change((each) => ({ ...each, formula, isGuess: false }))}
        />
        {isUnfilled && <p className={styles.warning}>Needs a formula</p>}
        {error && !isUnfilled && (
          <p id={noteId} className={styles.error}>
            {error}
          </p>
        )}
      </div>
      {!readOnly && (
        <IconButton
          small
          icon={X}
          label={`Remove ${title}`}
          className={styles.remove}
          onClick={remove}
        />
      )}
    </li>
  );
});

function noteOnName({ name, key, formula }: Row): string | undefined {
  if (name === key || (name === '' && formula === '')) return undefined;
  return `${name === '' ? 'No name' : 'Name taken'}: saved as ${key}`;
}
