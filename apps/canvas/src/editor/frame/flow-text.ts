import { parseFlowText } from '@millrace/flow';
import {
  entriesOf,
  type Fields,
  getField,
  isFields,
  isSame,
  stringifyJson,
  type Value,
} from '@millrace/values';
import { type Node, parseTree } from 'jsonc-parser';
import { fieldsAt } from '../document/paths.ts';

const INDENT = '  ';

export function documentOf(text: string): Fields {
  return fieldsAt(parseFlowText(text), []);
}

/** `text`, which holds `before`, changed to hold `after`. Its comments and spacing stay, for git. */
export function textWith(text: string, before: Fields, after: Fields): string {
  const slice = ({ offset, length }: Node) => text.slice(offset, offset + length);
  const endOf = ({ offset, length }: Node) => offset + length;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const print = (value: Value, indent: string) => printed(value).replaceAll('\n', newline + indent);

  function indentAt(offset: number): string {
    return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
  }

  function patched(node: Node, old: Value | undefined, value: Value): string {
    if (isSame(old, value)) return slice(node);
    const members = node.children ?? [];
    const [first] = members;
    const last = members.at(-1);
    if (!first || !last || !isFields(old) || !isFields(value) || Object.keys(value).length === 0) {
      return print(value, indentAt(node.offset));
    }

    const opening = text.slice(node.offset, first.offset);
    const indent = indentAt(first.offset);
    const usualGap = opening.includes('\n') ? `,${newline}${indent}` : ', ';
    const oldKeys: string[] = members.map((member) => member.children?.[0]?.value);
    const places = new Map(oldKeys.map((key, at) => [key, at]));
    const entries = entriesOf(value);
    const parts = entries.map(([key, each], at) => {
      const replaced = entries.length === oldKeys.length ? oldKeys[at] : undefined;
      const isRenamed =
        !places.has(key) && replaced !== undefined && !Object.hasOwn(value, replaced);
      const oldKey = isRenamed ? replaced : key;
      const place = places.get(oldKey) ?? -1;
      const [member, previous] = [members[place], members[place - 1]];
      const ownGap = member && previous ? text.slice(endOf(previous), member.offset) : usualGap;
      const [name, inner] = member?.children ?? [];
      const written =
        name && inner
          ? (isRenamed ? JSON.stringify(key) : slice(name)) +
            text.slice(endOf(name), inner.offset) +
            patched(inner, getField(old, oldKey), each)
          : `${JSON.stringify(key)}: ${print(each, indent)}`;
      if (at > 0) return ownGap + written;
      // A comment above a member is about that member, so it goes when the member does.
      const isFirstGone = previous && oldKeys[0] !== undefined && !Object.hasOwn(value, oldKeys[0]);
      const takesOwnGap = isFirstGone && /^,\r?\n/.test(ownGap);
      return (takesOwnGap ? `{${ownGap.slice(1)}` : opening) + written;
    });
    return parts.join('') + text.slice(endOf(last), endOf(node));
  }

  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) return `${printed(after)}\n`;
  return text.slice(0, root.offset) + patched(root, before, after) + text.slice(endOf(root));
}

/** A setting to a line, and a list of plain values on one. */
function printed(value: Value): string {
  const block = (open: string, lines: string[], close: string) =>
    lines.length === 0
      ? open + close
      : `${open}\n${INDENT + lines.join(',\n').replaceAll('\n', `\n${INDENT}`)}\n${close}`;
  if (isFields(value)) {
    return block(
      '{',
      entriesOf(value).map(([key, member]) => `${JSON.stringify(key)}: ${printed(member)}`),
      '}',
    );
  }
  if (!Array.isArray(value)) return stringifyJson(value);
  const items = value.map(printed);
  return value.some(isFields) ? block('[', items, ']') : `[${items.join(', ')}]`;
}
