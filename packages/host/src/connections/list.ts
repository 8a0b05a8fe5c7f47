import { fieldReader, textOf } from '@millrace/kit';
import type { SqlStore } from '@millrace/store';
import { WrongCall } from '../wrong-call.ts';
import { typeNamed } from './definition.ts';
import { readJson } from './find.ts';
import { namesInEnvironment, variableOf } from './names.ts';
import type { Environment } from './open.ts';

export interface ListedConnection {
  name: string;
  type: string;
  source: 'environment' | 'saved' | 'saved, overridden';
}

export async function allConnections(
  store: SqlStore,
  environment: Environment,
): Promise<ListedConnection[]> {
  const given = namesInEnvironment(environment).map(
    (name): ListedConnection => ({
      name,
      type: typeInEnvironment(name, environment),
      source: 'environment',
    }),
  );
  const saved = (await store.connections.list()).map(
    (connection): ListedConnection => ({
      ...connection,
      source: environment[variableOf(connection.name)] ? 'saved, overridden' : 'saved',
    }),
  );
  return [...given, ...saved];
}

/** Only a known type is shown, as anything else in the variable may be a secret. */
function typeInEnvironment(name: string, environment: Environment): string {
  const variable = variableOf(name);
  try {
    const written = readJson(textOf(environment[variable]), variable);
    return typeNamed(fieldReader('type')(written), variable).type;
  } catch (error) {
    if (error instanceof WrongCall) return '(not valid)';
    throw error;
  }
}
