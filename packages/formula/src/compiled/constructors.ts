import { fieldsFrom, type RecordBuilder, recordBuilder, type Value } from '@millrace/values';
import { asData, type Context, handOver, isList, type List } from '../runtime/datum.ts';
import { isBare, type Node, type Pair } from '../syntax/tree.ts';
import type { Compiled, Compiler } from './frame.ts';

/** `[a, b]`. A member that is a list is spread, unless it is written as one. */
export function compileList(members: Node[], isKeptWhole: boolean, compiler: Compiler): Compiled {
  const parts = members.map((member) => ({
    evaluate: compiler.compile(member),
    isNested: member.type === 'unary' && member.value === '[',
  }));
  return (context, frame) => {
    let list: List = [];
    for (const { evaluate, isNested } of parts) {
      const value = asData(evaluate(context, frame));
      if (isList(value) && !isNested) {
        frame.evaluation.budget.spendOnList(list.length + value.length);
        list = list.concat(value);
      } else if (value !== undefined) list.push(value);
    }
    if (isKeptWhole) list.cons = true;
    return list;
  };
}

interface Group {
  member: { evaluate: Compiled };
  items: Context[];
}

/** `{key: value}`. The items of the context are grouped by key, and each value sees its group. */
export function compileObject(pairs: readonly Pair[], compiler: Compiler): Compiled {
  const members = pairs.map(([key, value]) => ({
    keyOf: compiler.compile(key),
    evaluate: compiler.compile(value),
  }));
  const keys = writtenKeys(pairs);
  let build: RecordBuilder | undefined;
  return (context, frame) => {
    if (keys && !isList(context)) {
      frame.evaluation.budget.spend(1);
      const values = members.map(({ evaluate }) => asData(evaluate(context, frame)));
      build ??= recordBuilder(keys);
      if (!values.includes(undefined)) return build(values);
      const entries = keys.map((key, at) => [key, values[at]] as const);
      return fieldsFrom(entries.filter(([, value]) => value !== undefined));
    }
    const items = isList(context) ? context : [context];
    frame.evaluation.budget.spend(items.length);
    const groups = new Map<string, Group>();
    for (const item of items.length === 0 ? [undefined] : items) {
      for (const member of members) {
        const key = member.keyOf(item, frame);
        if (key === undefined) continue;
        if (typeof key !== 'string' || key.startsWith('_jsonata_')) return handOver();
        const group = groups.get(key);
        if (!group) groups.set(key, { member, items: [item] });
        else if (group.member === member) group.items.push(item);
        else handOver();
      }
    }
    const entries: [string, Value][] = [];
    for (const [key, group] of groups) {
      const value = asData(group.member.evaluate(contextOf(group.items), frame));
      if (value !== undefined) entries.push([key, value]);
    }
    return fieldsFrom(entries);
  };
}

/** The keys, if each is written out, and no two are the same. One item then needs no grouping. */
function writtenKeys(pairs: readonly Pair[]): string[] | undefined {
  const keys = pairs.flatMap(([key]) =>
    key.type === 'string' && isBare(key) && !key.value.startsWith('_jsonata_') ? [key.value] : [],
  );
  return new Set(keys).size === pairs.length ? keys : undefined;
}

function contextOf(items: readonly Context[]): Context {
  return items.length === 1 ? items[0] : items.flatMap((item) => (item === undefined ? [] : item));
}
