import { describeProblem, schemaProblems } from '@millrace/flow';
import { toValue, type z } from '@millrace/kit';
import { ApiError } from './api-error.ts';

const MOST_PROBLEMS = 20;

/** What the schema makes of a part of a request, or a 400 that lists what is wrong with it. */
export function validate(schema: z.ZodType, value: unknown, part: 'query' | 'body'): unknown {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MOST_PROBLEMS);
  const problems = schemaProblems(schema, issues).slice(0, MOST_PROBLEMS);
  const causes = problems.map(describeProblem).join(' ');
  throw new ApiError(400, `The ${part} is wrong: ${causes}`, { problems: toValue(problems) });
}
