import { entriesOf, type Fields, type Value } from '@millrace/values';
import { fieldsAt, textAt } from '../../document/paths.ts';
import { wiresInto, wiresOf } from '../../document/wires.ts';
import { isOrder, wiresBy } from './wiring.ts';

export const CARD = { width: 200, head: 54, row: 24, foot: 4 };

/** Where wires can meet a block. */
export interface Shape {
  /** The main one first. A block with none can only start an order wire. */
  ports: readonly string[];
  hasTable: boolean;
}

/** What a block's type and settings give it, as far as is known. */
export type DeclaredShape = (id: string, block: Value) => Shape;

const UNKNOWN: Shape = { ports: [], hasTable: false };

/** Each block also gets whatever its wires name, so that a wrong wire can be seen and removed. */
export function shapesOf(
  document: Fields,
  declared: DeclaredShape = () => UNKNOWN,
): Map<string, Shape> {
  const recordWires = wiresOf(document).filter((wire) => !isOrder(wire));
  const outgoing = wiresBy(recordWires, 'from');
  return new Map(
    entriesOf(fieldsAt(document, ['blocks'])).map(([id, block]) => {
      const { ports, hasTable } = declared(id, block);
      const wired = outgoing.get(id)?.map((wire) => wire.port) ?? [];
      const routed = textAt(block, ['onError']) === 'route' ? ['error'] : [];
      const shape = {
        ports: [...new Set([...ports, ...wired, ...routed])],
        hasTable: hasTable || wiresInto(id, block).some((wire) => wire.input === 'table'),
      };
      return [id, shape];
    }),
  );
}

export function mainPortOf(shape: Pick<Shape, 'ports'> | undefined): string | undefined {
  return shape?.ports.find((port) => port !== 'error');
}

/** The ports that have a labelled row under the card's head. A lone `out` needs none. */
export function namedPortsOf({ ports }: Shape): readonly string[] {
  const isPlain = ports.every((port) => port === 'out' || port === 'error');
  return isPlain ? ports.filter((port) => port !== 'out') : ports;
}

export function heightOf(shape: Shape): number {
  const rows = Math.max(namedPortsOf(shape).length, shape.hasTable ? 1 : 0);
  return CARD.head + (rows > 0 ? rows * CARD.row + CARD.foot : 0);
}

/** The middle of a row, from the card's top. Row -1 is the head. */
export function rowMiddle(row: number): number {
  return row < 0 ? CARD.head / 2 : CARD.head + (row + 0.5) * CARD.row;
}
