import { type BuiltIn, type CallSite, UNKNOWN_CONTEXT } from '../builtins/built-in.ts';
import { compiledFunction, isBuiltIn } from '../builtins/index.ts';
import { shortcutFor } from '../builtins/shortcuts.ts';
import {
  asData,
  type Callable,
  type Datum,
  handOver,
  isList,
  sequenceOf,
  unwrapRecord,
} from '../runtime/datum.ts';
import { partOfVariable } from '../runtime/outside.ts';
import type { Analysis } from '../syntax/analysis.ts';
import { isBare, type Node, type NodeOf } from '../syntax/tree.ts';
import type { Compiled, Compiler, Frame } from './frame.ts';

export function compileVariable(node: NodeOf<'variable'>, { analysis }: Compiler): Compiled {
  const name = node.value;
  if (analysis.locals.has('') || analysis.locals.has('$')) handOver();
  if (name === '') return unwrapRecord;
  if (name === '$') return (_context, frame) => frame.evaluation.record;

  const use = analysis.outside.get(node);
  const builtIn = isBuiltIn(name) ? (compiledFunction(name) ?? handOver()) : undefined;
  const readOutside = (frame: Frame): Datum => {
    const { scope } = frame.evaluation;
    if (use?.member !== undefined && !builtIn) return partOfVariable(scope, name, [use.member]);
    const value = use && scope.variable(name);
    return value === undefined && builtIn ? callableOf(builtIn, frame) : value;
  };
  if (!analysis.locals.has(name)) return (_context, frame) => readOutside(frame);
  return (_context, frame) => frame.read(name, readOutside);
}

function callableOf(builtIn: BuiltIn, frame: Frame): Callable {
  const call = (...args: Datum[]) => callBuiltIn(builtIn, args, UNKNOWN_CONTEXT, frame);
  return Object.assign(call, { arity: builtIn.arity });
}

export function callBuiltIn(builtIn: BuiltIn, args: Datum[], input: Datum, frame: Frame): Datum {
  const { evaluation } = frame;
  const [first] = args;
  evaluation.budget.spend(isList(first) || typeof first === 'string' ? first.length + 1 : 1);
  const site: CallSite = {
    input,
    environment: evaluation,
    budget: evaluation.budget,
    createSequence,
  };
  return builtIn.call(args, site);
}

function createSequence(...items: Datum[]) {
  return sequenceOf(items.map((item) => asData(item) ?? null));
}

/** The built-in function that a call names, unless the formula binds that name too. */
export function builtInNamedBy(procedure: Node, analysis: Analysis): string | undefined {
  if (procedure.type !== 'variable' || !isBare(procedure)) return undefined;
  const name = procedure.value;
  return isBuiltIn(name) && !analysis.locals.has(name) ? name : undefined;
}

/** `procedure(args)`, which `first ~> procedure(rest)` is too. */
export function compileCall(
  procedure: Node,
  args: readonly Node[],
  compiler: Compiler,
  isTailCall = false,
): Compiled {
  const operands = args.map((argument) => compiler.compile(argument));
  const name = builtInNamedBy(procedure, compiler.analysis);
  if (name !== undefined) {
    const builtIn = compiledFunction(name) ?? handOver();
    const shortcut = shortcutFor(name, args.length);
    return (context, frame) => {
      const given = operands.map((operand) => operand(context, frame));
      const [first, second, third] = given;
      if (shortcut && isList(first)) frame.evaluation.budget.spend(first.length);
      return (
        shortcut?.(first, second, third) ??
        callBuiltIn(builtIn, given, isTailCall ? UNKNOWN_CONTEXT : context, frame)
      );
    };
  }
  const find = compiler.compile(procedure);
  return (context, frame) => {
    const callable = find(context, frame);
    if (typeof callable !== 'function') return handOver();
    return callable(...operands.map((operand) => operand(context, frame)));
  };
}

/** `value ~> function` */
export function compileApply({ lhs, rhs }: NodeOf<'apply'>, compiler: Compiler): Compiled {
  if (rhs.type === 'function') return compileCall(rhs.procedure, [lhs, ...rhs.arguments], compiler);
  const [argument, find] = [compiler.compile(lhs), compiler.compile(rhs)];
  return (context, frame) => {
    const value = asData(argument(context, frame));
    const callable = find(context, frame);
    return typeof callable === 'function' ? callable(value) : handOver();
  };
}

/** Deep recursion overflows the stack here, and is handed over: the library recurses on the heap. */
export function compileLambda(node: NodeOf<'lambda'>, compiler: Compiler): Compiled {
  if (node.signature) handOver();
  const parameters = node.arguments.map((parameter) => parameter.value);
  const body = compiler.compileStatement(node.body);
  return (context, frame) => {
    const call = (...args: Datum[]) => {
      frame.evaluation.budget.spend(1);
      return body(context, frame.nested(parameters, args));
    };
    call.arity = parameters.length;
    return call;
  };
}
