import { testSchema } from '@millrace/cli/flow-tests/schema';
import {
  checkFlow,
  dictionaryFileSchema,
  type FlowSource,
  flowSchema,
  parseFlowText,
  triggerSchema,
} from '@millrace/flow';
import { builtInBlocks } from '@millrace/host/blocks';
import { tableDefinitionSchema } from '@millrace/host/catalog/table-definition';
import { builtInConnectionTypes, readDefinition } from '@millrace/host/connections';
import { type Fields, isFields, toValue, type Value } from '@millrace/kit';
import type { Example, Page } from './manual.ts';
import { wholeFlow } from './whole-flow.ts';

const SCHEMAS_BY_MARK = {
  dictionary: dictionaryFileSchema,
  table: tableDefinitionSchema,
  'flow-test': testSchema,
};

/** An example may show some members of an object, without its braces. */
const lacksBraces = ({ text }: Example) => text.startsWith('"');

export function fieldsOf(example: Example): Fields {
  const value = parseFlowText(lacksBraces(example) ? `{${example.text}}` : example.text);
  if (!isFields(value)) throw new Error('The example is not an object.');
  return value;
}

/** Throws what the product says of a wrong example. */
export function checkJson(example: Example, page: Page): void {
  const fields = fieldsOf(example);
  const [, schema] =
    Object.entries(SCHEMAS_BY_MARK).find(([mark]) => example.marks.has(mark)) ?? [];
  if (schema) schema.parse(fields);
  else if (builtInConnectionTypes.some(({ type }) => type === fields.type)) {
    readDefinition(fields, 'The connection');
  } else checkFlow(sourceOf(example, page), builtInBlocks);
}

/** An example marked `name=NAME` is the flow that others on its page call by that name. */
function sourceOf(example: Example, page: Page): FlowSource {
  return {
    id: example.marks.get('name') ?? 'example',
    location: example.place,
    document: documentOf(example),
    resolve(name) {
      const called = page.examples.find(({ marks }) => marks.get('name') === name);
      if (!called) throw new Error(`No example is marked name=${name}.`);
      return sourceOf(called, page);
    },
  };
}

const blockOfType = (type: Value | undefined) => builtInBlocks.find((block) => block.type === type);

function documentOf(example: Example): Fields {
  const fields = fieldsOf(example);
  const type = example.marks.get('settings');
  if (type !== undefined) {
    const others = lacksBraces(example) ? blockOfType(type)?.example : {};
    return wholeFlow({ blocks: { shown: { type, with: toValue({ ...others, ...fields }) } } });
  }
  if ('version' in fields) return fields;
  if (triggerSchema.options.some(({ shape }) => shape.type.value === fields.type)) {
    return wholeFlow({ triggers: { shown: fields } });
  }
  if ('type' in fields) return wholeFlow({ blocks: { shown: fields } });
  if (Object.values(fields).every((each) => isFields(each) && typeof each.type === 'string')) {
    return wholeFlow({ blocks: fields });
  }
  if (Object.keys(fields).every((key) => key in flowSchema.shape)) return wholeFlow(fields);
  const marks = ['settings=TYPE', ...Object.keys(SCHEMAS_BY_MARK), 'fragment'].join(', ');
  throw new Error(`This is no flow, block, trigger or connection. Mark its fence: ${marks}.`);
}
