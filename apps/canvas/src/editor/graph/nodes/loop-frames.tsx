import { ViewportPortal } from '@xyflow/react';
import { Repeat } from 'lucide-react';
import { memo, use } from 'react';
import { useEditor } from '../../store.ts';
import { IsFarContext, useDrawn } from '../drawing.ts';
import type { Box } from '../operations/boxes.ts';
import { boxOfNode } from '../scene/elements.ts';
import { framesOf } from '../scene/frames.ts';
import { nameOf } from '../scene/scene.ts';
import styles from './backdrops.module.css';

/** They go by the drawn nodes, and so follow a drag. Inner ones are drawn last, on top. */
export function LoopFrames() {
  const outlines = useEditor((state) => state.outlines);
  const nodes = new Map(useDrawn((state) => state.nodes).map((node) => [node.id, node]));
  const frames = framesOf(outlines, (id) => {
    const node = nodes.get(id);
    return node && boxOfNode(node);
  });
  return (
    <ViewportPortal>
      {[...frames].reverse().map(([loop, box]) => (
        <Frame key={loop} loop={loop} {...box} />
      ))}
    </ViewportPortal>
  );
}

const Frame = memo(function Frame({ loop, x, y, width, height }: Box & { loop: string }) {
  const name = useEditor(({ document }) => nameOf(document, loop));
  const isFar = use(IsFarContext);
  return (
    <div className={styles.frame} style={{ left: x, top: y, width, height }}>
      {!isFar && (
        <span className={styles.caption}>
          <Repeat />
          <span className="clipped">Inside {name}</span>
        </span>
      )}
    </div>
  );
});
