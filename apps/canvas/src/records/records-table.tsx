// biome-ignore-all lint/a11y/useSemanticElements: a table's own layout cannot place virtual cells
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active cell
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid takes the keys for all of its cells
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, useCallback, useId, useRef, useState } from 'react';
import { valueAt } from '../editor/document/paths.ts';
import type { Column } from './columns.ts';
import { fieldHandle, offerField } from './offer-field.ts';
import styles from './records.module.css';
import type { RecordsViewProps } from './records-view.tsx';
import { showValue } from './show-value.ts';
import { ValueText } from './value-text.tsx';

const ROW_HEIGHT = 28;
const NUMBERS_WIDTH = 40;
const PAGE = 10;
const HEADER = -1;

const MOVES = new Map<string, readonly [rows: number, columns: number]>([
  ['ArrowUp', [-1, 0]],
  ['ArrowDown', [1, 0]],
  ['ArrowLeft', [0, -1]],
  ['ArrowRight', [0, 1]],
  ['PageUp', [-PAGE, 0]],
  ['PageDown', [PAGE, 0]],
  ['Home', [0, -Infinity]],
  ['End', [0, Infinity]],
]);

type Props = Omit<RecordsViewProps, 'view'> & { columns: readonly Column[] };

export function RecordsTable({ label, records, columns, offersFields, isAllText, current }: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState({ row: HEADER, column: 0 });
  const down = useVirtualizer({
    count: records.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 4,
  });
  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (place) => columns[place]?.width ?? 0,
    // Widths are read again only when this function is another one.
    getItemKey: useCallback((place: number) => `${place} ${columns[place]?.name}`, [columns]),
    paddingStart: NUMBERS_WIDTH,
    scrollPaddingStart: NUMBERS_WIDTH,
    overscan: 2,
  });

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES.get(event.key);
    const steps = columns[active.column]?.steps;
    if (move) {
      const row = Math.max(HEADER, Math.min(records.length - 1, active.row + move[0]));
      const column = Math.max(0, Math.min(columns.length - 1, active.column + move[1]));
      setActive({ row, column });
      down.scrollToIndex(Math.max(0, row));
      across.scrollToIndex(column);
      if (row !== HEADER) current?.onChange(row);
    } else if (event.key === 'Enter' && offersFields && steps) offerField(steps);
    else return;
    event.preventDefault();
  }

  const shownRows = down.getVirtualItems();
  const shownColumns = across.getVirtualItems().flatMap(({ index, start, size }) => {
    const column = columns[index];
    return column ? [{ ...column, index, style: { left: start, width: size } }] : [];
  });
  const isActiveShown =
    shownColumns.some(({ index }) => index === active.column) &&
    (active.row === HEADER || shownRows.some(({ index }) => index === active.row));

  function cellAt(row: number, { index, steps, style }: (typeof shownColumns)[number]) {
    const isActive = row === active.row && index === active.column;
    return {
      id: isActive ? id : undefined,
      'aria-colindex': index + 2,
      'data-active': isActive,
      className: styles.cell,
      style,
      ...(offersFields && fieldHandle(steps)),
    };
  }

  return (
    <div
      ref={scroller}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-description={offersFields ? 'Enter puts the field into the formula.' : undefined}
      aria-readonly
      aria-rowcount={records.length + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={isActiveShown ? id : undefined}
      className={styles.scroller}
      onKeyDown={onKeyDown}
    >
      <div
        role="rowgroup"
        className={styles.sheet}
        style={{ height: down.getTotalSize(), width: across.getTotalSize() }}
      >
        <div role="row" aria-rowindex={1} className={styles.header}>
          <div role="columnheader" aria-colindex={1} className={styles.rowNumber}>
            <span className="unseen">Record</span>
          </div>
          {shownColumns.map((column) => (
            <div
              key={column.index}
              role="columnheader"
              title={column.name}
              {...cellAt(HEADER, column)}
            >
              {column.name}
            </div>
          ))}
        </div>
        {shownRows.map(({ index, start }) => (
          <div
            key={index}
            role="row"
            aria-rowindex={index + 2}
            aria-selected={current && index === current.place}
            className={styles.row}
            style={{ top: start }}
            onClick={() => current?.onChange(index)}
          >
            <div role="rowheader" aria-colindex={1} className={styles.rowNumber}>
              {index + 1}
            </div>
            {shownColumns.map((column) => {
              const value = valueAt(records[index], column.steps);
              const { text } = showValue(value, isAllText);
              return (
                <div key={column.index} role="gridcell" title={text} {...cellAt(index, column)}>
                  <ValueText value={value} isAllText={isAllText} />
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}
