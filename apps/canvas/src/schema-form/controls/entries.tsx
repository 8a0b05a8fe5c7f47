import type { JsonSchema } from '@millrace/flow';
import { ArrowUp, Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { Button, IconButton } from '../../ui/button.tsx';
import styles from '../form.module.css';
import { SettingGroup } from '../frames.tsx';
import { hintOf, itemOf, shapeOf } from '../schema.ts';
import { type Slot, useForm } from '../slot.ts';

const CONTROLS = 'input, textarea, select, [contenteditable="true"]';

export interface Entry {
  /** Ends "Remove …" and "Move … up". */
  label: string;
  /** The control for its name, in a map. */
  name?: ReactNode;
  control: ReactNode;
  onRemove?(): void;
  onMoveUp?(): void;
}

export function nounOf(schema: JsonSchema): string {
  return hintOf(schema, 'item') ?? 'item';
}

export function movedUp<Item>(items: readonly Item[], place: number): Item[] {
  return items.toSpliced(place - 1, 2, ...items.slice(place - 1, place + 1).reverse());
}

function needsCard(item: JsonSchema): boolean {
  return (
    item.editor === 'condition' || ['object', 'variants', 'map', 'list'].includes(shapeOf(item))
  );
}

/** The rows of a list or of a named map, and the buttons that add, move and remove them. */
export function Entries({ slot, entries, onAdd }: { slot: Slot; entries: Entry[]; onAdd(): void }) {
  const { readOnly } = useForm();
  const rows = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const hasCards = needsCard(itemOf(slot.schema));

  function add(): void {
    flushSync(onAdd);
    rows.current?.lastElementChild?.querySelector<HTMLElement>(CONTROLS)?.focus();
  }

  function buttonsOf({ label, onMoveUp, onRemove }: Entry, place: number) {
    if (readOnly) return null;
    function remove(): void {
      onRemove?.();
      addButton.current?.focus();
    }
    function moveUp(): void {
      onMoveUp?.();
      const above = rows.current?.children[place - 1];
      above?.querySelector<HTMLElement>(place > 1 ? '[data-moves]' : CONTROLS)?.focus();
    }
    return (
      <>
        {onMoveUp && entries.length > 1 && (
          <IconButton
            small
            data-moves
            icon={ArrowUp}
            label={`Move ${label} up`}
            disabled={place === 0}
            onClick={moveUp}
          />
        )}
        {onRemove && <IconButton small icon={X} label={`Remove ${label}`} onClick={remove} />}
      </>
    );
  }

  const adder = !readOnly && (
    <Button ref={addButton} small kind="quiet" icon={Plus} className={styles.aside} onClick={add}>
      Add {nounOf(slot.schema)}
    </Button>
  );
  return (
    <SettingGroup slot={slot} aside={adder}>
      <div ref={rows} className={styles.entries}>
        {entries.map((entry, place) => (
          // By place, so that a row keeps the focus while its name is typed.
          <div key={place} className={hasCards ? styles.card : undefined}>
            <div className={styles.entry}>
              {entry.name ?? (hasCards && <span className={styles.cardTitle}>{entry.label}</span>)}
              {!hasCards && entry.control}
              {buttonsOf(entry, place)}
            </div>
            {hasCards && entry.control}
          </div>
        ))}
      </div>
      {slot.isBare && adder}
    </SettingGroup>
  );
}
