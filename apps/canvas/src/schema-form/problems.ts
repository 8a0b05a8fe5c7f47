import type { Problem } from '@millrace/flow';

export interface SortedProblems {
  /** Each `setting` here goes on from its key. */
  byKey: ReadonlyMap<string, readonly Problem[]>;
  rest: readonly Problem[];
}

/** Hands each problem to the key that its setting starts with. A key may itself hold dots. */
export function sortProblems(problems: readonly Problem[], keys: Iterable<string>): SortedProblems {
  const longestFirst = [...keys].sort((one, other) => other.length - one.length);
  const byKey = new Map<string, Problem[]>();
  const rest: Problem[] = [];
  for (const problem of problems) {
    const { setting } = problem;
    const key = longestFirst.find((key) => setting === key || setting?.startsWith(`${key}.`));
    if (key === undefined) rest.push(problem);
    else {
      const inner = { ...problem, setting: setting?.slice(key.length + 1) || undefined };
      byKey.set(key, [...(byKey.get(key) ?? []), inner]);
    }
  }
  return { byKey, rest };
}

export function wordProblems(problems: readonly Problem[]): string {
  const lines = problems.map(({ setting, message }) =>
    setting ? `${setting}: ${message}` : message,
  );
  return [...new Set(lines)].join('\n');
}

export function onlyAsksForValue({ setting, message }: Problem): boolean {
  return !setting && /^It is required\.(?: It can be|$)/.test(message);
}
