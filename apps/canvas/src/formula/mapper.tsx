import type { Fields } from '@millrace/values';
import { ListPlus, Plus, WandSparkles } from 'lucide-react';
import { type DragEvent, use, useCallback, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { SampleContext } from '../editor/samples/sample-context.ts';
import { Button } from '../ui/button.tsx';
import { droppedField, holdsField } from './insert-field.ts';
import styles from './mapping/mapper.module.css';
import { DRAGGED_ROW, MapperRow } from './mapping/mapper-row.tsx';
import {
  guessFor,
  isBlank,
  rowForField,
  unmappedFields,
  withMatches,
  withRowMoved,
  withRowsAdded,
} from './mapping/rows.ts';
import { useRows } from './mapping/use-rows.ts';
import { fieldsOf } from './sampled.ts';

export interface MapperProps {
  /** Formulas by the name of the field that each makes. */
  value: Fields;
  onChange(value: Fields): void;
  /** Mistakes from `check`, by that name. */
  errors: ReadonlyMap<string, string>;
  readOnly?: boolean;
}

export function Mapper({ value, onChange, errors, readOnly }: MapperProps) {
  const fields = fieldsOf(use(SampleContext).samples);
  const [rows, edit] = useRows(value, onChange);
  const [dropPlace, setDropPlace] = useState<number>();
  const list = useRef<HTMLUListElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const focusAddButton = useCallback(() => addButton.current?.focus(), []);
  const unmapped = unmappedFields(rows, fields);
  const canMatch = rows.some(
    ({ name, formula }) => formula === '' && guessFor(name, fields) !== '',
  );

  function add(): void {
    flushSync(() => edit((before) => withRowsAdded(before, [{ name: '', formula: '' }])));
    list.current?.lastElementChild?.querySelector('input')?.focus();
  }

  function addAll(): void {
    edit((before) =>
      withRowsAdded(
        before.filter((row) => !isBlank(row)),
        unmapped,
      ),
    );
    focusAddButton();
  }

  function match(): void {
    edit((before) => withMatches(before, fields));
    focusAddButton();
  }

  /** The gap between rows that the pointer is nearest, unless a formula takes the drop. */
  function placeOf({ dataTransfer, target, clientY }: DragEvent): number | undefined {
    const isOverFormula = target instanceof Element && target.closest('[contenteditable]');
    const isTaken =
      dataTransfer.types.includes(DRAGGED_ROW) || (holdsField(dataTransfer) && !isOverFormula);
    if (readOnly || !isTaken) return undefined;
    const boxes = [...(list.current?.children ?? [])].map((row) => row.getBoundingClientRect());
    return boxes.filter(({ top, height }) => top + height / 2 < clientY).length;
  }

  function dragOver(event: DragEvent): void {
    const place = placeOf(event);
    if (place !== undefined) event.preventDefault();
    setDropPlace(place);
  }

  function drop(event: DragEvent): void {
    const place = placeOf(event);
    setDropPlace(undefined);
    if (place === undefined) return;
    event.preventDefault();
    const steps = droppedField(event.dataTransfer);
    const id = Number(event.dataTransfer.getData(DRAGGED_ROW));
    edit((before) => {
      if (steps) return withRowsAdded(before, [rowForField(before, steps)], place);
      const isMovedDown = before.findIndex((row) => row.id === id) < place;
      return withRowMoved(before, id, isMovedDown ? place - 1 : place);
    });
  }

  function sideOf(place: number) {
    if (dropPlace === place) return 'before';
    return dropPlace === rows.length && place === rows.length - 1 ? 'after' : undefined;
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the buttons do all that a drop does
    <div
      className={styles.mapper}
      data-readonly={!!readOnly}
      onDragOver={dragOver}
      onDragLeave={() => setDropPlace(undefined)}
      onDrop={drop}
    >
      {rows.length === 0 ? (
        <p className={styles.empty} data-drop={dropPlace !== undefined}>
          {readOnly
            ? 'No fields.'
            : 'Add a field, or drag one here from the samples. Paste a header line as a name to add many.'}
        </p>
      ) : (
        <div className={styles.heading} aria-hidden>
          <span className={styles.name}>Name</span>
          <span className={styles.formula}>Formula</span>
        </div>
      )}
      <ul ref={list} hidden={rows.length === 0}>
        {rows.map((row, place) => (
          <MapperRow
            key={row.id}
            {...{ row, place, fields, readOnly, edit }}
            error={errors.get(row.key)}
            dropSide={sideOf(place)}
            onRemoved={focusAddButton}
          />
        ))}
      </ul>
      {!readOnly && (
        <div className={styles.actions}>
          <Button ref={addButton} small icon={Plus} onClick={add}>
            Add field
          </Button>
          <Button
            small
            kind="quiet"
            icon={ListPlus}
            disabled={unmapped.length === 0}
            onClick={addAll}
          >
            Add all fields
          </Button>
          <Button small kind="quiet" icon={WandSparkles} disabled={!canMatch} onClick={match}>
            Match by name
          </Button>
        </div>
      )}
    </div>
  );
}
