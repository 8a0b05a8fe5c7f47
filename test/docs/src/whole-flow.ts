/* Builds a flow around an excerpt, so that the product's own check can judge the excerpt. */
import { asList, type Fields, isFields, stringifyJson, type Value } from '@millrace/kit';

const SOURCE = { type: 'http.list', with: { url: 'https://example.com' } };

export function wholeFlow(excerpt: Fields): Fields {
  const shown = isFields(excerpt.blocks) ? excerpt.blocks : {};
  const text = stringifyJson(excerpt);
  const inputNames = [...namesAfter('input', text), ...inputsGivenBy(excerpt.triggers)];
  const blocks = { ...blocksAround(shown, text), ...shown };
  return {
    version: 1,
    inputs: Object.fromEntries(inputNames.map((name) => [name, { type: 'string' }])),
    ...excerpt,
    blocks: Object.keys(blocks).length > 0 ? blocks : { source: SOURCE },
  };
}

function namesAfter(variable: string, text: string): string[] {
  return text.match(new RegExp(`(?<=\\$${variable}\\.)\\w+`, 'g')) ?? [];
}

function membersOf(value: Value | undefined): Fields[] {
  return isFields(value) ? Object.values(value).filter(isFields) : [];
}

function inputsGivenBy(triggers: Value | undefined): string[] {
  return membersOf(triggers).flatMap(({ inputs }) => (isFields(inputs) ? Object.keys(inputs) : []));
}

/** Stands in for the blocks that the excerpt names and does not show. */
function blocksAround(shown: Fields, text: string): Fields {
  const missingIn = (wires: Value | undefined) =>
    (isFields(wires) ? Object.values(wires) : asList(wires))
      .map((wire) => String(wire).replace(/\..*/, ''))
      .filter((id) => !(id in shown));
  const blocks = membersOf(shown);
  const upstream = missingIn(namesAfter('from', text));
  const feeder = upstream.length > 0 ? { ...SOURCE, from: upstream } : SOURCE;
  const writer = (id: string) => ({ type: 'file.write', with: { path: `${id}.csv` } });
  return Object.fromEntries([
    ...blocks.flatMap(({ from }) => missingIn(from)).map((id) => [id, feeder]),
    ...upstream.map((id) => [id, SOURCE]),
    ...blocks.flatMap(({ after }) => missingIn(after)).map((id) => [id, writer(id)]),
  ]);
}
