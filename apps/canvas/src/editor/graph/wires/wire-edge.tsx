import { EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import clsx from 'clsx';
import { Plus, Trash2 } from 'lucide-react';
import { type MouseEvent, use, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { shortCount } from '../../../ui/format.ts';
import type { Wire } from '../../document/wires.ts';
import { useEditor } from '../../store.ts';
import { pointerOf } from '../actions/dropping.ts';
import { removeWire } from '../actions/editing.ts';
import { openMenu } from '../actions/view.ts';
import { IsFarContext, useDrawing, useDrawn } from '../drawing.ts';
import type { Point } from '../operations/boxes.ts';
import { isOrder, wireId } from '../operations/wiring.ts';
import type { DrawnEdge } from '../scene/elements.ts';
import { pathBetween } from './path.ts';
import styles from './wires.module.css';

/** From a trigger to a block that starts with the run. */
export function StartEdge(props: EdgeProps<DrawnEdge>) {
  return <path className={styles.start} d={pathBetween(props).path} />;
}

export function WireEdge(props: EdgeProps<DrawnEdge>) {
  const { id, data } = props;
  const isFar = use(IsFarContext);
  const [isHovered, setHovered] = useState(false);
  const isSelected = useDrawn((state) => state.selectedWire === id);
  const isUnderDrag = useDrawn((state) => state.wireUnderDrag === id);
  const isReadOnly = useEditor((state) => state.isReadOnly);
  if (!data) return null;

  const { wire } = data;
  const { path, x, y } = pathBetween(props);
  const hasTools = (isHovered || isSelected) && !isReadOnly;
  const line = (
    <path
      d={path}
      className={clsx(styles.wire, isOrder(wire) && styles.order, isFar && styles.far)}
      data-error={wire.port === 'error'}
      data-marked={hasTools || isSelected || isUnderDrag}
    />
  );
  if (isFar) return line;
  return (
    <g onPointerEnter={() => setHovered(true)} onPointerLeave={() => setHovered(false)}>
      {line}
      {!isOrder(wire) && <Traffic wire={wire} path={path} x={x} y={y} isLabelled={!hasTools} />}
      <path className={styles.reach} d={path} />
      {hasTools && <WireTools wire={wire} x={x} y={y} />}
    </g>
  );
}

interface TrafficProps extends Point {
  wire: Wire;
  path: string;
  isLabelled: boolean;
}

/** What a run has sent along a wire, and how fast it is sending now. */
function Traffic({ wire: { from, port }, path, x, y, isLabelled }: TrafficProps) {
  const { count, rate } = useEditor(
    useShallow(({ run }) => {
      const block = run?.blocks[from];
      return {
        count: block?.ports && (block.ports[port] ?? 0),
        rate: run?.status === 'running' ? Math.round(block?.perSecond?.[port] ?? 0) : 0,
      };
    }),
  );
  if (typeof count !== 'number') return null;
  return (
    <>
      {rate > 0 && <path className={styles.moving} d={path} />}
      {isLabelled && (
        <text className={styles.count} x={x} y={y - 7}>
          {shortCount(count)}
        </text>
      )}
      {isLabelled && rate > 0 && (
        <text className={clsx(styles.count, styles.rate)} x={x} y={y + 16}>
          {shortCount(rate)}/s
        </text>
      )}
    </>
  );
}

function WireTools({ wire, x, y }: Point & { wire: Wire }) {
  const drawing = useDrawing();
  // React would pass the click on to the wire, which would then select itself.
  const only = (act: (event: MouseEvent) => void) => (event: MouseEvent) => {
    event.stopPropagation();
    act(event);
  };
  const insert = only((event) =>
    openMenu(drawing, { kind: 'palette', spot: { wire }, anchor: pointerOf(event) }),
  );
  const remove = only(() => removeWire(drawing, wireId(wire)));
  return (
    <EdgeLabelRenderer>
      <div className={clsx(styles.tools, 'nopan')} style={{ left: x, top: y }}>
        {!isOrder(wire) && (
          <button type="button" aria-label="Insert a block" title="Insert a block" onClick={insert}>
            <Plus />
          </button>
        )}
        <button type="button" aria-label="Delete the wire" title="Delete the wire" onClick={remove}>
          <Trash2 />
        </button>
      </div>
    </EdgeLabelRenderer>
  );
}
