import { entriesOf, isFields, type Value } from '@millrace/values';
import { sortedBy } from '../builtins/callbacks.ts';
import { LONGEST_LIST, tooLarge } from '../runtime/budget.ts';
import {
  asData,
  type Context,
  handOver,
  isList,
  type List,
  leavesOf,
  lookUp,
  sequenceOf,
  unwrapRecord,
} from '../runtime/datum.ts';
import { order } from '../runtime/operators.ts';
import { isBare, type Node, type NodeOf } from '../syntax/tree.ts';
import { compileFilters } from './filters.ts';
import type { Compiled, Compiler, Frame } from './frame.ts';

type Step<Items> = (items: Items, frame: Frame) => List;

export function compilePath(path: NodeOf<'path'>, compiler: Compiler): Compiled {
  const [first = handOver(), ...rest] = path.steps;
  const start = first.consarray
    ? compileOpeningList(first, compiler)
    : compileStart(first, rest.length === 0, compiler);
  const steps = rest.map((step, position) =>
    step.type === 'sort'
      ? compileSort(step, compiler)
      : compileStep(step, position === rest.length - 1, compiler),
  );

  return (context, frame) => {
    let found = start(context, frame);
    for (const step of steps) {
      if (found.length === 0) break;
      found = step(found, frame);
    }
    if (!path.keepSingletonArray) return found;
    if (found.cons && !found.sequence) found = sequenceOf([found]);
    // Any other list may be the caller's, and stays a list without the mark.
    if (found.sequence) found.keepSingleton = true;
    return found;
  };
}

/** Reads a path of plain names straight through objects. A list on the way sends it to `general`. */
export function withStraightWay(
  path: NodeOf<'path'>,
  general: Compiled,
  compiler: Compiler,
): Compiled {
  const [first] = path.steps;
  const variable = first?.type === 'variable' ? first : undefined;
  const steps = path.steps.slice(variable ? 1 : 0);
  const names = steps.flatMap((step) => (step.type === 'name' ? [step.value] : []));
  const isPlain = isBare(path) && !path.keepSingletonArray && path.steps.every(isBare);
  if (!isPlain || names.length < steps.length) return general;

  const start = variable && compiler.compile(variable);
  return (context, frame) => {
    let found = start ? asData(start(context, frame)) : context;
    for (const name of names) {
      if (isList(found)) return general(context, frame);
      found = lookUp(found, name);
    }
    frame.evaluation.budget.spend(1);
    return isList(found) && found.sequence ? general(context, frame) : found;
  };
}

function compileStart(node: Node, isLast: boolean, compiler: Compiler): Compiled<List> {
  const step = compileStep(node, isLast, compiler);
  const runsOnce = node.type === 'variable';
  return (context, frame) => step(isList(context) && !runsOnce ? context : [context], frame);
}

/** A list constructor that opens a path runs once, and sees its context as a sequence. */
function compileOpeningList(node: Node, compiler: Compiler): Compiled<List> {
  const construct = compiler.compile(node);
  return (context, frame) => {
    const isOneItem = context !== undefined && !isList(context);
    const list = construct(isOneItem ? sequenceOf([context]) : context, frame);
    return isList(list) ? list : handOver();
  };
}

function compileStep(node: Node, isLast: boolean, compiler: Compiler): Step<readonly Context[]> {
  const evaluate = compiler.compile(node);
  const filter = node.stages && compileFilters(node.stages, compiler);
  return (items, frame) => {
    frame.evaluation.budget.spend(items.length);
    const results: Value[] = [];
    let size = 0;
    for (const item of items) {
      const found = asData(evaluate(item, frame));
      const kept = filter ? filter(found, frame) : found;
      if (kept === undefined) continue;
      results.push(kept);
      size += isList(kept) ? kept.length : 1;
      if (size > LONGEST_LIST) throw tooLarge();
    }
    const [only] = results;
    if (isLast && results.length === 1 && isList(only) && !only.sequence) return only;
    frame.evaluation.budget.spend(size);
    return sequenceOf(results.some(isList) ? flattened(results) : results);
  };
}

function flattened(results: readonly Value[]): Value[] {
  const flat: Value[] = [];
  for (const result of results) {
    if (isList(result) && !result.cons) for (const item of result) flat.push(item);
    else flat.push(result);
  }
  return flat;
}

/** `^(term, >term)` */
function compileSort(node: NodeOf<'sort'>, compiler: Compiler): Step<List> {
  if (node.tuple) handOver();
  const terms = node.terms.map((term) => compiler.compile(term.expression));
  const filter = node.stages && compileFilters(node.stages, compiler);

  function mustSwap(left: { keys: Context[] }, right: { keys: Context[] }): boolean {
    for (const [position, { descending }] of node.terms.entries()) {
      const [leftKey, rightKey] = [left.keys[position], right.keys[position]];
      if (leftKey === undefined && rightKey === undefined) continue;
      // A missing key sorts last in either direction.
      if (leftKey === undefined || rightKey === undefined) return leftKey === undefined;
      const sign = order(leftKey, rightKey, '^') ?? 0;
      if (Number.isNaN(sign)) handOver();
      if (sign !== 0) return descending ? sign < 0 : sign > 0;
    }
    return false;
  }

  return (items, frame) => {
    let sorted = items;
    if (sorted.length > 1) {
      const keyed = sorted.map((item) => ({
        item,
        keys: terms.map((term) => asData(term(item, frame))),
      }));
      sorted = sortedBy(keyed, mustSwap, frame.evaluation.budget).map(({ item }) => item);
    }
    return filter ? filter(sorted, frame) : sorted;
  };
}

/** `*` */
export function childrenOf(context: Context): List {
  const parent = unwrapRecord(context);
  const children = isList(parent) ? parent : membersOf(parent);
  // Once it has met a list, the library's result is a plain list and no longer a sequence.
  return children.some(isList) ? children.flatMap(leavesOf) : sequenceOf([...children]);
}

/** `**` */
export function descendantsOf(context: Context): Context {
  if (context === undefined) return undefined;
  const descendants = selfAndBelow(context);
  return descendants.length === 1 ? descendants[0] : sequenceOf(descendants);
}

function membersOf(context: Context): Value[] {
  return isFields(context) ? entriesOf(context).map(([, member]) => member) : [];
}

function selfAndBelow(value: Value): Value[] {
  if (isList(value)) return value.flatMap(selfAndBelow);
  return [value, ...membersOf(value).flatMap(selfAndBelow)];
}
