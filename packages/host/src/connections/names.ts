import { WrongCall } from '../wrong-call.ts';
import type { Environment } from './open.ts';

const VARIABLE_PREFIX = 'MILLRACE_CONNECTION_';

export function checkConnectionName(name: string): void {
  if (/^[A-Za-z][\w-]{0,63}$/.test(name)) return;
  throw new WrongCall('A name is up to 64 letters, digits, "_" and "-", and starts with a letter.');
}

export function variableOf(name: string): string {
  return VARIABLE_PREFIX + name.toUpperCase().replaceAll('-', '_');
}

export function namesInEnvironment(environment: Environment): string[] {
  return Object.keys(environment)
    .filter((variable) => variable.startsWith(VARIABLE_PREFIX) && environment[variable])
    .map((variable) => variable.slice(VARIABLE_PREFIX.length).toLowerCase())
    .sort();
}
