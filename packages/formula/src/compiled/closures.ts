import { matchesRegex } from '../builtins/matching.ts';
import { asData, collapse, handOver, isList, lookUp } from '../runtime/datum.ts';
import { negate, OPERATORS, range } from '../runtime/operators.ts';
import { stringOf } from '../runtime/string-of.ts';
import { isTruthy } from '../runtime/truth.ts';
import type { Analysis } from '../syntax/analysis.ts';
import { isBare, type Node, type NodeOf } from '../syntax/tree.ts';
import { compileApply, compileCall, compileLambda, compileVariable } from './calls.ts';
import { compileList, compileObject } from './constructors.ts';
import { compileFilters } from './filters.ts';
import type { Compiled, Compiler } from './frame.ts';
import { childrenOf, compilePath, descendantsOf, withStraightWay } from './paths.ts';

/** Turns a syntax tree into closures that give what the library's evaluator would. */
export class ClosureCompiler implements Compiler {
  constructor(readonly analysis: Analysis) {}

  compile(node: Node): Compiled {
    // The parser wraps a tail call so that the library can loop instead of recursing.
    if (node.type === 'lambda' && node.thunk && node.body.type === 'function') {
      return compileCall(node.body.procedure, node.body.arguments, this, true);
    }
    if (node.tuple) handOver();
    let evaluate = this.#compileBare(node);
    if (node.predicate) evaluate = followedBy(evaluate, compileFilters(node.predicate, this));
    if (node.group) evaluate = followedBy(evaluate, compileObject(node.group.lhs, this));
    if (!node.keepArray) {
      const general: Compiled = (context, frame) => collapse(evaluate(context, frame));
      return node.type === 'path' ? withStraightWay(node, general, this) : general;
    }
    return (context, frame) => {
      const result = evaluate(context, frame);
      if (isList(result) && result.sequence) result.keepSingleton = true;
      return collapse(result);
    };
  }

  compileTest(node: Node): Compiled {
    if (node.type !== 'apply' || node.rhs.type !== 'regex' || !isBare(node) || !isBare(node.rhs)) {
      return this.compile(node);
    }
    const [subject, regex] = [this.compile(node.lhs), node.rhs.value];
    return (context, frame) => {
      const text = subject(context, frame);
      return typeof text === 'string'
        ? matchesRegex(text, regex, frame.evaluation.budget)
        : handOver();
    };
  }

  compileStatement(node: Node): Compiled {
    if (node.type !== 'bind' || !isBare(node)) return this.compile(node);
    const evaluate = this.compileStatement(node.rhs);
    return (context, frame) => {
      const datum = evaluate(context, frame);
      frame.bind(node.lhs.value, datum);
      return datum;
    };
  }

  #compileBare(node: Node): Compiled {
    switch (node.type) {
      case 'string':
      case 'number':
      case 'value':
        return () => node.value;
      case 'regex': {
        // A match that is called for directly holds a function, so that is left to the library.
        const callable = Object.assign(() => handOver(), { arity: 2, regex: node.value });
        return () => callable;
      }
      case 'name':
        return (context) => lookUp(context, node.value);
      case 'wildcard':
        return childrenOf;
      case 'descendant':
        return descendantsOf;
      case 'variable':
        return compileVariable(node, this);
      case 'path':
        return compilePath(node, this);
      case 'unary':
        return this.#compileUnary(node);
      case 'binary':
        return this.#compileBinary(node);
      case 'condition':
        return this.#compileCondition(node);
      case 'block':
        return this.#compileBlock(node);
      case 'template':
        return this.#compileTemplateString(node);
      case 'function':
        return compileCall(node.procedure, node.arguments, this);
      case 'apply':
        return compileApply(node, this);
      case 'lambda':
        return compileLambda(node, this);
      default:
        return handOver();
    }
  }

  #compileUnary(node: NodeOf<'unary'>): Compiled {
    if (node.value === '[') return compileList(node.expressions, node.consarray === true, this);
    if (node.value === '{') return compileObject(node.lhs, this);
    const operand = this.compile(node.expression);
    return (context, frame) => negate(operand(context, frame));
  }

  #compileBinary({ value: symbol, lhs, rhs }: NodeOf<'binary'>): Compiled {
    if (symbol === 'and' || symbol === 'or') {
      const [first, second] = [this.compileTest(lhs), this.compileTest(rhs)];
      const decisive = symbol === 'or';
      return (context, frame) =>
        isTruthy(first(context, frame)) === decisive ? decisive : isTruthy(second(context, frame));
    }
    const [left, right] = [this.compile(lhs), this.compile(rhs)];
    if (symbol === '..') {
      return (context, frame) =>
        range(left(context, frame), right(context, frame), frame.evaluation.budget);
    }
    const operate = OPERATORS.get(symbol) ?? handOver();
    return (context, frame) => operate(left(context, frame), right(context, frame));
  }

  #compileCondition(node: NodeOf<'condition'>): Compiled {
    const test = this.compileTest(node.condition);
    const whenTrue = this.compile(node.then);
    const whenFalse = node.else && this.compile(node.else);
    return (context, frame) =>
      isTruthy(test(context, frame)) ? whenTrue(context, frame) : whenFalse?.(context, frame);
  }

  #compileBlock({ expressions }: NodeOf<'block'>): Compiled {
    const statements = expressions.map((statement) => this.compileStatement(statement));
    const binds = expressions.some((statement) => statement.type === 'bind');
    return (context, outer) => {
      const frame = binds ? outer.nested() : outer;
      let result: ReturnType<Compiled>;
      for (const statement of statements) result = statement(context, frame);
      return result;
    };
  }

  #compileTemplateString(node: NodeOf<'template'>): Compiled {
    const parts = node.parts.map((part) =>
      typeof part === 'string' ? () => part : this.compile(part.expression),
    );
    return (context, frame) => parts.map((part) => stringOf(part(context, frame))).join('');
  }
}

function followedBy(first: Compiled, next: Compiled): Compiled {
  return (context, frame) => next(asData(first(context, frame)), frame);
}
