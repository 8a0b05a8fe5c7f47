import { cutShort, messageOf } from '@millrace/values';
import type { BlockSpec, ConfiguredSpec } from './block-spec.ts';
import { type FlowSource, inspectFlow, type Verdict } from './check.ts';
import { sketchFlow } from './sketch.ts';
import { takesTable } from './wiring.ts';

/** What a drawing needs to know of a block. */
export interface BlockOutline {
  /** Without `error`, the main one first. */
  ports: readonly string[];
  /** Whether it has a `table` input with these settings. */
  hasTable: boolean;
  /** Empty if its settings are wrong. */
  summary: string;
  /** The ids of the loops that it is inside, outermost first. */
  loops: string[];
}

export interface FlowOutline<Block extends ConfiguredSpec> extends Verdict<Block> {
  /** The flow's own, by id. */
  blocks: ReadonlyMap<string, BlockOutline>;
}

const LONGEST_SUMMARY = 200;

/** For an editor, whose document may be wrong in any way. It never throws. */
export function outlineFlow<Block extends ConfiguredSpec>(
  source: FlowSource,
  specs: readonly BlockSpec<Block>[],
): FlowOutline<Block> {
  const blocks = new Map<string, BlockOutline>();
  try {
    for (const [id, node] of sketchFlow(source.document, specs).nodes) {
      const { ports, block, loops } = node;
      blocks.set(id, {
        ports,
        hasTable: takesTable(node),
        summary: oneLine(block.summary),
        loops: loops.map((loop) => loop.id),
      });
    }
    return { ...inspectFlow(source, specs), blocks };
  } catch (error) {
    const message = `The flow could not be checked: ${messageOf(error)}`;
    return { problems: [{ message }], checked: undefined, blocks };
  }
}

function oneLine(text: string): string {
  return cutShort(text.replace(/\s+/g, ' ').trim(), LONGEST_SUMMARY);
}
