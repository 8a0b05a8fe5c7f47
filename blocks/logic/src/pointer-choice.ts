import {
  type BlockContext,
  DataError,
  keyOf,
  type PointerChoice,
  type Scope,
  setting,
  type Template,
  type Value,
} from '@millrace/kit';

export const pointerChoiceSettings = {
  flow: setting
    .template()
    .optional()
    .describe("A flow's id. The default is this flow.")
    .meta({ editor: 'flow', placeholder: 'This flow' }),
  block: setting.template().optional().describe('One source. The default is all of them.'),
  scope: setting
    .template()
    .optional()
    .describe("Only the pointers with this value in their scope, such as a parent's id."),
};

type Settings = { [Name in keyof typeof pointerChoiceSettings]?: Template | undefined };

export async function chosenPointers(
  settings: Settings,
  record: Value,
  scope: Scope,
  { run }: BlockContext,
): Promise<PointerChoice> {
  async function textOf(name: keyof Settings): Promise<string | undefined> {
    const text = keyOf(await settings[name]?.evaluate(record, scope));
    // Left out, it would widen the choice to every pointer.
    if (settings[name] && !text) throw new DataError(`"${name}" is missing or empty.`);
    return text;
  }
  return {
    flow: (await textOf('flow')) ?? run.flow,
    block: await textOf('block'),
    scope: await textOf('scope'),
  };
}
