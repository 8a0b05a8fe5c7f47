import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { Namespaces } from './namespaces.ts';

const names = fc.constantFrom('e', 'e', 'e', 'a:e', 'a:e', 'b:e', 'xml:e');
const attributes = fc.oneof(
  {
    weight: 20,
    arbitrary: fc.constantFrom(
      'xmlns="1"',
      'xmlns=""',
      'xmlns:a="1"',
      'xmlns:a=" 2 "',
      'xmlns:b="2"',
      'n="x"',
      'a:n="x"',
      'b:n="x"',
    ),
  },
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      'xmlns:a=""',
      'xmlns:xml="1"',
      'xmlns:xmlns="1"',
      'xmlns="http://www.w3.org/2000/xmlns/"',
      'a:b:c=""',
      'a:=""',
    ),
  },
);
const elementWith = (content: fc.Arbitrary<string>) =>
  fc
    .tuple(names, fc.uniqueArray(attributes, { maxLength: 2 }), fc.array(content, { maxLength: 2 }))
    .map(([name, given, inner]) => `<${name} ${given.join(' ')}>${inner.join('')}</${name}>`);
const documents = fc
  .tuple(
    fc.constantFrom('', 'xmlns:a="0"', 'xmlns:a="0" xmlns:b="1"'),
    elementWith(elementWith(elementWith(fc.constant('')))),
  )
  .map(([declared, element]) => `<all ${declared}>${element}<e/></all>`);

const describeName = ({ name, local, uri }) => `${name} is {${uri}}${local}`;

function namesOrRefusal(parser, document: string, found: string[]) {
  try {
    parser.write(document).close();
    return found;
  } catch {
    return 'refused';
  }
}

function byTheParser(document: string) {
  const parser = new SaxesParser({ xmlns: true });
  const found: string[] = [];
  parser.on('opentag', (tag) => {
    const own = Object.values(tag.attributes).filter(({ name }) => !name.startsWith('xmlns'));
    found.push(...[tag, ...own].map(describeName));
  });
  return namesOrRefusal(parser, document, found);
}

function byNamespaces(document: string) {
  const parser = new SaxesParser({ xmlns: false });
  const namespaces = new Namespaces(parser);
  const found: string[] = [];
  parser.on('opentag', (tag) => {
    const element = namespaces.enter(tag, Object.keys(tag.attributes));
    found.push(...[element, ...element.attributes].map(describeName));
  });
  parser.on('closetag', () => namespaces.leave());
  return namesOrRefusal(parser, document, found);
}

test('names get the namespaces that the parser would give, and the same documents are refused', () => {
  fc.assert(
    fc.property(documents, (document) => {
      expect(byNamespaces(document)).toEqual(byTheParser(document));
    }),
    { seed: 20270104, numRuns: 1000 },
  );
});
