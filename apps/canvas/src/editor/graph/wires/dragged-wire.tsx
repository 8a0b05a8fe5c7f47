import { type ConnectionLineComponentProps, useConnection, useViewport } from '@xyflow/react';
import clsx from 'clsx';
import { useMemo } from 'react';
import { useEditor } from '../../store.ts';
import { useDrawn } from '../drawing.ts';
import { wireJudge } from '../operations/refusals.ts';
import { isOrder } from '../operations/wiring.ts';
import { looseEndOf, wireDroppedAt } from '../scene/wire-drop.ts';
import { pathBetween } from './path.ts';
import styles from './wires.module.css';

/** What dropping the wire now would do. */
function useProspect() {
  const { fromHandle, to } = useConnection();
  const scene = useDrawn((state) => state.scene);
  const document = useEditor((state) => (fromHandle ? state.document : undefined));
  const judge = useMemo(() => document && wireJudge(document), [document]);
  if (!fromHandle || !to || !judge) return undefined;
  const end = looseEndOf(fromHandle);
  const wire = wireDroppedAt(scene, end, to);
  return {
    to,
    wire,
    isOrder: wire ? isOrder(wire) : 'from' in end && end.port === undefined,
    refusal: wire && judge(wire),
    target: wire && scene.boxes.get('from' in end ? wire.to : wire.from),
  };
}

export function DraggedWire(props: ConnectionLineComponentProps) {
  const prospect = useProspect();
  const { fromX, fromY, fromPosition, toX, toY, toPosition, fromHandle } = props;
  const held = { x: fromX, y: fromY, position: fromPosition };
  const loose = { x: toX, y: toY, position: toPosition };
  const [source, target] = fromHandle.type === 'source' ? [held, loose] : [loose, held];
  const { path } = pathBetween({
    sourceX: source.x,
    sourceY: source.y,
    sourcePosition: source.position,
    targetX: target.x,
    targetY: target.y,
    targetPosition: target.position,
  });
  return (
    <g className={styles.dragged} data-refused={!!prospect?.refusal}>
      <path className={clsx(prospect?.isOrder && styles.order)} d={path} />
      {prospect?.target && <rect {...prospect.target} rx={10} />}
    </g>
  );
}

/** Words beside the pointer, which stay readable at any zoom. */
export function DraggedWireHint() {
  const prospect = useProspect();
  return prospect && <Hint {...prospect} />;
}

function Hint({ to, wire, refusal }: NonNullable<ReturnType<typeof useProspect>>) {
  const { x, y, zoom } = useViewport();
  const order = wire && isOrder(wire) && `${wire.to} starts once ${wire.from} is done.`;
  const text = refusal ?? (wire ? order : 'Drop here to add a block.');
  if (!text) return null;
  return (
    <div
      role="status"
      className={styles.hint}
      data-refused={!!refusal}
      style={{ left: `min(${to.x * zoom + x}px, 100% - 280px)`, top: to.y * zoom + y }}
    >
      {text}
    </div>
  );
}
