import type { Fields } from '@millrace/values';
import type { LucideIcon } from 'lucide-react';
import type { Catalogue } from '../../../api/catalogue.ts';
import { BlockIcon } from '../../../ui/block-icon.tsx';
import { type NodeId, nodeOf } from '../../document/nodes.ts';
import { textAt } from '../../document/paths.ts';
import { useEditor } from '../../store.ts';
import { useDrawing } from '../drawing.ts';
import { TRIGGER_OFFERS } from '../menus/offers.ts';

export interface Look {
  title: string;
  family?: string;
  icon?: string | LucideIcon;
}

const UNKNOWN: Look = { title: 'Unknown type' };

/** Of a block or a trigger. It is the same object for all of a type. */
export function lookOf(document: Fields, id: NodeId, catalogue: Catalogue): Look {
  const { kind, path } = nodeOf(id);
  const types = kind === 'trigger' ? TRIGGER_OFFERS : catalogue;
  return types.get(textAt(document, [...path, 'type']) ?? '') ?? UNKNOWN;
}

export function NodeIcon({ id }: { id: NodeId }) {
  const { catalogue } = useDrawing();
  const { icon, family } = useEditor(({ document }) => lookOf(document, id, catalogue));
  return <BlockIcon icon={icon} family={family} />;
}
