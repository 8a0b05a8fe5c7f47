import { expect, test } from 'vitest';
import { spelledFor } from './insert-field.ts';

test.each([
  ['formula', '$sum(|)', '$sum(`Order lines`[0].qty)'],
  ['formula', 'a and|', 'a and `Order lines`[0].qty'],
  ['template', 'Total: |', 'Total: {{ `Order lines`[0].qty }}'],
  ['template', '{{ a }}|', '{{ a }}{{ `Order lines`[0].qty }}'],
  ['template', '{{|}}', '{{ `Order lines`[0].qty }}'],
  ['template', "{{ '}}' & |", "{{ '}}' & `Order lines`[0].qty"],
  ['fieldPath', '|', 'Order lines.0.qty'],
] as const)('in a %s, %s becomes %s', (kind, marked, expected) => {
  const at = marked.indexOf('|');
  const spelled = spelledFor(kind, ['Order lines', 0, 'qty'], marked.replace('|', ''), {
    from: at,
    to: at,
  });
  expect(marked.replace('|', () => spelled)).toBe(expected);
});
