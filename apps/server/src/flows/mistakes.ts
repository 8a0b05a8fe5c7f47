import { describeProblem, type Problem } from '@millrace/flow';
import { ApiError } from '../api/api-error.ts';

export interface Mistakes {
  id: string;
  problems: readonly Problem[];
}

export function linesOf(flows: readonly Mistakes[]): string[] {
  return flows.flatMap(({ id, problems }) =>
    problems.map((problem) => `Flow "${id}": ${describeProblem(problem)}`),
  );
}

/** Refuses a change with every mistake in these flows, if they have any. */
export function refuseMistakes(flows: readonly Mistakes[]): void {
  const problems = flows.flatMap(({ id, problems }) =>
    problems.map((problem) => ({ flow: id, ...problem })),
  );
  if (problems.length > 0) throw new ApiError(422, linesOf(flows).join('\n'), { problems });
}
