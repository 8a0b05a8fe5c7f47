import { expect, test } from 'vitest';
import { jsonataFunction } from '../builtins/jsonata.ts';
import { functionLibrary, functionNames, jsonataHelp } from '../index.ts';

test('every function has help, once', () => {
  const helped = [...jsonataHelp, ...functionLibrary].map(({ name }) => name);
  expect(helped.sort()).toEqual(functionNames);
});

test.each(jsonataHelp.filter(({ name }) => name !== 'zip'))(
  '$signature has as many parameters as JSONata declares',
  ({ name, signature }) => {
    // As in `<s-(sf)n?:a<s>>`, where a letter or a choice in brackets is one parameter.
    const [declared = ''] = jsonataFunction(name).signature.definition.slice(1).split(':');
    const parameters = declared.replace(/<[^>]*>/g, '').match(/\([a-z]+\)|[a-z]/g) ?? [];
    expect(signature.match(/(?<=\(|, )\w+/g) ?? []).toHaveLength(parameters.length);
  },
);
