import type { Environment } from './open.ts';

export const VARIABLE_PREFIX = 'MILLRACE_CONNECTION_';

export function variableOf(name: string): string {
  return VARIABLE_PREFIX + name.toUpperCase().replaceAll('-', '_');
}

export function namesInEnvironment(environment: Environment): string[] {
  return Object.keys(environment)
    .filter((variable) => variable.startsWith(VARIABLE_PREFIX) && environment[variable])
    .map((variable) => variable.slice(VARIABLE_PREFIX.length).toLowerCase())
    .sort();
}
