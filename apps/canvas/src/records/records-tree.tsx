// biome-ignore-all lint/a11y/useFocusableInteractive: the tree holds the focus, and names its active row
import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronRight } from 'lucide-react';
import { type KeyboardEvent, useId, useMemo, useRef, useState } from 'react';
import { fieldHandle, offerField } from './offer-field.ts';
import styles from './records.module.css';
import type { RecordsViewProps } from './records-view.tsx';
import { type TreeRow, treeRowsOf } from './tree-rows.ts';
import { ValueText } from './value-text.tsx';

const ROW_HEIGHT = 24;
const INDENT = 16;
/** A browser takes seconds to lay out megabytes of text. */
const LONGEST_OPEN_TEXT = 50_000;

export function RecordsTree({ label, records, offersFields }: Omit<RecordsViewProps, 'view'>) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const [wanted, setActive] = useState(0);
  const rows = useMemo(() => treeRowsOf(records, toggled), [records, toggled]);
  const active = Math.min(wanted, rows.length - 1);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: 4,
    paddingEnd: 4,
    overscan: 6,
    // Rows are measured while React commits, when it cannot be made to render at once.
    useFlushSync: false,
  });

  function toggle(row: TreeRow): void {
    const next = new Set(toggled);
    if (!next.delete(row.id)) next.add(row.id);
    setToggled(next);
  }

  function goTo(place: number): void {
    const within = Math.max(0, Math.min(rows.length - 1, place));
    setActive(within);
    list.scrollToIndex(within);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[active];
    if (!row) return;
    const goToParent = () =>
      row.depth > 0 && goTo(rows.slice(0, active).findLastIndex(({ depth }) => depth < row.depth));
    const action = new Map([
      ['ArrowUp', () => goTo(active - 1)],
      ['ArrowDown', () => goTo(active + 1)],
      ['Home', () => goTo(0)],
      ['End', () => goTo(rows.length)],
      ['ArrowRight', () => (row.isOpen === false ? toggle(row) : goTo(active + 1))],
      ['ArrowLeft', () => void (row.isOpen ? toggle(row) : goToParent())],
      ['Enter', () => (offersFields ? offerField(row.steps) : toggle(row))],
    ]).get(event.key);
    if (!action) return;
    event.preventDefault();
    action();
  }

  const shown = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      role="tree"
      tabIndex={0}
      aria-label={label}
      aria-description={offersFields ? 'Enter puts the field into the formula.' : undefined}
      aria-activedescendant={shown.some(({ index }) => index === active) ? id : undefined}
      className={styles.scroller}
      onKeyDown={onKeyDown}
    >
      <div className={styles.sheet} style={{ height: list.getTotalSize() }}>
        {shown.map(({ index, start }) => {
          const row = rows[index];
          if (!row) return null;
          const opener = { onClick: () => row.isOpen !== undefined && toggle(row) };
          return (
            <div
              key={index}
              ref={list.measureElement}
              id={index === active ? id : undefined}
              role="treeitem"
              aria-level={row.depth + 1}
              aria-posinset={row.place}
              aria-setsize={row.siblings}
              aria-expanded={row.isOpen}
              data-index={index}
              data-active={index === active}
              className={styles.branch}
              style={{ top: start, paddingLeft: 6 + row.depth * INDENT }}
            >
              <span className={styles.twisty} {...opener}>
                {row.isOpen !== undefined && <ChevronRight />}
              </span>
              <span className={styles.key} {...(offersFields ? fieldHandle(row.steps) : opener)}>
                {row.name}
              </span>{' '}
              <RowValue row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

function RowValue({ row: { value, isOpen } }: { row: TreeRow }) {
  if (!isOpen) return <ValueText value={value} />;
  if (typeof value !== 'string') return null;
  const left = value.length - LONGEST_OPEN_TEXT;
  return (
    <span className={styles.wholeText}>
      {value.slice(0, LONGEST_OPEN_TEXT)}
      {left > 0 && <span className="muted">… and {left.toLocaleString('en')} more characters</span>}
    </span>
  );
}
