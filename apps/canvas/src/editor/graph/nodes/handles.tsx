import { Handle, Position } from '@xyflow/react';
import { memo } from 'react';
import { nodeOf } from '../../document/nodes.ts';
import { useEditor } from '../../store.ts';
import type { DrawnNode } from '../scene/elements.ts';
import { handlesOf, ORDER_HANDLE } from '../scene/handles.ts';
import styles from './ports.module.css';

const ORDER_HINT = 'Drag to a block that should start once this one is done';

/** They are in the page at any zoom, since React Flow forgets a handle that it cannot measure. */
export const Handles = memo(function Handles({ id, data }: Pick<DrawnNode, 'id' | 'data'>) {
  const { kind } = nodeOf(id);
  const isConnectable = useEditor((state) => !state.isReadOnly) && kind === 'block';
  return handlesOf(kind, data.shape).map(({ id: name, type, position, x, y, width, height }) => (
    <Handle
      key={`${type} ${name}`}
      id={name}
      type={type}
      position={position}
      isConnectable={isConnectable}
      className={styles.handle}
      style={{ left: x, top: y, width, height }}
      title={isConnectable && name === ORDER_HANDLE ? ORDER_HINT : undefined}
      data-spare={position === Position.Bottom && !data.wired.includes(ORDER_HANDLE)}
    />
  ));
});
