/* Declaring a block takes time, so a run loads no more of them than its flow needs. */
import { defaultsIn, type FlowSource } from '@millrace/flow';
import { type Block, fieldReader, isFields, textOf, type Value } from '@millrace/kit';

/** Each has all the blocks of the one before it. */
const GROWING_SETS = [
  async () => (await import('./everyday-blocks.ts')).everydayBlocks,
  async () => (await import('./api-blocks.ts')).apiBlocks,
  async () => (await import('./loading-blocks.ts')).loadingBlocks,
];

const readType = fieldReader('type');
const readCallee = fieldReader('with.flow');

/** The built-in blocks and those of plugins. */
export async function loadAllBlocks(): Promise<readonly Block[]> {
  return (await import('./blocks.ts')).availableBlocks();
}

/** Enough to check and run this flow. One that names an unknown type gets all, for the suggestion. */
export async function blocksFor(source: FlowSource): Promise<readonly Block[]> {
  const wanted = typesIn(source);
  // A `pointer.*` block may read another flow, whose blocks could be any.
  if (!wanted || wanted.some((type) => type.startsWith('pointer.'))) return loadAllBlocks();
  for (const load of GROWING_SETS) {
    const blocks = await load();
    if (wanted.every((type) => blocks.some((block) => block.type === type))) return blocks;
  }
  return loadAllBlocks();
}

/** With those of its sub-flows. Gives nothing if one cannot be read, which the check will report. */
function typesIn(main: FlowSource): string[] | undefined {
  const types = new Set<string>();
  const flows = new Map([[main.location, main]]);
  for (const flow of flows.values()) {
    const callees = new Set<string>();
    for (const type of defaultsIn(flow.document).keys()) types.add(type);
    const { blocks } = isFields(flow.document) ? flow.document : {};
    const written: Value[] = isFields(blocks) ? Object.values(blocks) : [];
    for (const block of written) {
      const type = textOf(readType(block));
      types.add(type);
      if (type === 'flow.call') callees.add(textOf(readCallee(block)));
    }
    for (const name of callees) {
      try {
        const callee = flow.resolve(name);
        flows.set(callee.location, callee);
      } catch {
        return undefined;
      }
    }
  }
  return [...types];
}
