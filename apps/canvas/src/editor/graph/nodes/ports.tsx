import clsx from 'clsx';
import { Plus } from 'lucide-react';
import { memo } from 'react';
import { shortCount } from '../../../ui/format.ts';
import { useEditor } from '../../store.ts';
import { openMenu } from '../actions/view.ts';
import { type Spot, useDrawing, useDrawn } from '../drawing.ts';
import { namedPortsOf, rowMiddle } from '../operations/shapes.ts';
import { addressOf } from '../operations/wiring.ts';
import type { DrawnNode } from '../scene/elements.ts';
import styles from './ports.module.css';

/** The names of a block's ports, and a button beside each that has no wire. */
export const Ports = memo(function Ports({ id, data }: Pick<DrawnNode, 'id' | 'data'>) {
  const { shape, wired } = data;
  const isReadOnly = useEditor((state) => state.isReadOnly);
  const named = namedPortsOf(shape);

  return (
    <>
      {shape.hasTable && (
        <span className={styles.inputName} style={{ top: rowMiddle(0) }}>
          table
        </span>
      )}
      {shape.ports.map((port) => {
        const top = rowMiddle(named.indexOf(port));
        const isFree = !wired.includes(port);
        return (
          <div key={port} className={styles.output} style={{ top }} data-error={port === 'error'}>
            {named.includes(port) && (
              <span className={styles.outputName}>
                {isFree && <UnwiredCount id={id} port={port} />}
                <span className="clipped">{port}</span>
              </span>
            )}
            {isFree && !isReadOnly && (
              <AddButton
                owner={id}
                label={`Add after ${addressOf(id, port)}`}
                spot={{ end: { from: id, port } }}
              />
            )}
          </div>
        );
      })}
    </>
  );
});

/** A wired port has its count on the wire. */
function UnwiredCount({ id, port }: { id: string; port: string }) {
  const count = useEditor(({ run }) => run?.blocks[id]?.ports?.[port]);
  return typeof count === 'number' && <span className={styles.count}>{shortCount(count)}</span>;
}

export function TriggerPort({ id, isWired }: { id: string; isWired: boolean }) {
  const isReadOnly = useEditor((state) => state.isReadOnly);
  return (
    <div className={styles.output} style={{ top: rowMiddle(-1) }}>
      {!isWired && !isReadOnly && <AddButton owner={id} label="Add the first block" spot={{}} />}
    </div>
  );
}

function AddButton({ owner, label, spot }: { owner: string; label: string; spot: Spot }) {
  const drawing = useDrawing();
  const isTabStop = useDrawn((state) => state.tabStop === owner);
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      tabIndex={isTabStop ? 0 : -1}
      className={clsx(styles.add, 'nodrag')}
      onClick={(event) => {
        event.stopPropagation();
        const { right, top } = event.currentTarget.getBoundingClientRect();
        openMenu(drawing, { kind: 'palette', spot, anchor: { x: right + 6, y: top } });
      }}
    >
      <Plus />
    </button>
  );
}
