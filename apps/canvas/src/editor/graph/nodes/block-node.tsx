import type { NodeProps } from '@xyflow/react';
import { useEditor } from '../../store.ts';
import type { DrawnNode } from '../scene/elements.ts';
import { Card } from './card.tsx';
import { Ports } from './ports.tsx';

export function BlockNode({ id, data, selected }: NodeProps<DrawnNode>) {
  const outline = useEditor(({ outlines }) => outlines.get(id));
  return (
    <Card
      id={id}
      data={data}
      isSelected={selected}
      summary={outline?.summary}
      problems={outline?.problems ?? []}
    >
      <Ports id={id} data={data} />
    </Card>
  );
}
