import { openConnections, WrongCall } from '@millrace/host';
import {
  namesInEnvironment,
  noSuchConnection,
  probe,
  readDefinition,
  readJson,
  typeNamed,
  variableOf,
} from '@millrace/host/connections';
import { fieldReader, messageOf, textOf } from '@millrace/kit';
import type { GlobalFlags } from '../arguments.ts';
import { withStore } from '../host.ts';
import { colors, printable, table } from '../terminal.ts';
import type { AddFlags, ListFlags } from './commands.ts';
import { gatherConnection } from './gather.ts';

const NAME = /^[A-Za-z][\w-]{0,63}$/;

export async function addConnection(
  name: string,
  typeName: string | undefined,
  flags: AddFlags,
): Promise<void> {
  if (!NAME.test(name)) {
    throw new WrongCall(
      'A name is up to 64 letters, digits, "_" and "-", and starts with a letter.',
    );
  }
  await withStore(flags.home, async ({ connections }) => {
    if (!flags.replace && (await connections.list()).some((saved) => saved.name === name)) {
      throw new WrongCall(`There is a connection "${name}" already. --replace replaces it.`);
    }
    const subject = `The connection "${name}"`;
    const written = await gatherConnection(subject, typeName, flags);
    const { type } = readDefinition(written, subject);
    await connections.save(name, type.type, written);
  });
  console.log(`Saved "${name}". To try it, run "millrace connections test ${name}".`);
  warnIfOverridden(name);
}

export async function listConnections({ home, json }: ListFlags): Promise<void> {
  const saved = await withStore(home, (store) => store.connections.list());
  const listed = [
    ...namesInEnvironment(process.env).map((name) => ({
      name,
      type: typeInEnvironment(name),
      source: 'environment',
    })),
    ...saved.map((connection) => ({
      ...connection,
      source: isInEnvironment(connection.name) ? 'saved, overridden' : 'saved',
    })),
  ];
  if (json) return console.log(JSON.stringify(listed));
  if (listed.length === 0) {
    return console.log('There are no connections yet. "millrace connections add" adds one.');
  }
  const rows = listed.map(({ name, type, source }) => [name, type, source].map(printable));
  console.log(table(['Name', 'Type', 'Source'], rows).join('\n'));
}

export function testConnection(name: string, path: string, { home }: GlobalFlags): Promise<void> {
  return withStore(home, async (store) => {
    const connections = openConnections(store);
    const cancel = new AbortController();
    // Ending at once could lose a refresh token that the service has just rotated.
    const onSignal = () => cancel.abort(new Error('The test was cancelled.'));
    process.once('SIGINT', onSignal).once('SIGTERM', onSignal);
    try {
      const connection = await connections.open(name);
      const found = await probe(connection, path, connections.redact, cancel.signal);
      console.log(`${colors.green(`"${name}" works.`)} ${printable(connections.redact(found))}`);
    } catch (error) {
      if (error instanceof WrongCall) throw error;
      throw new Error(connections.redact(messageOf(error)));
    } finally {
      await connections.close();
      process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
    }
  });
}

export function removeConnection(name: string, { home }: GlobalFlags): Promise<void> {
  return withStore(home, async (store) => {
    if (await store.connections.remove(name)) console.log(`Removed "${name}".`);
    else if (await store.connections.remove(variableOf(name))) {
      console.log(`Removed the tokens that were kept for "${name}".`);
    } else if (isInEnvironment(name)) {
      throw new WrongCall(`"${name}" is given by ${variableOf(name)}. Unset that to remove it.`);
    } else throw await noSuchConnection(name, store, process.env);
    warnIfOverridden(name);
  });
}

function isInEnvironment(name: string): boolean {
  return Boolean(process.env[variableOf(name)]);
}

function warnIfOverridden(name: string): void {
  if (!isInEnvironment(name)) return;
  console.error(colors.yellow(`While ${variableOf(name)} is set, flows use that as "${name}".`));
}

/** Only a known type is shown, as anything else in the variable may be a secret. */
function typeInEnvironment(name: string): string {
  const variable = variableOf(name);
  try {
    const written = readJson(textOf(process.env[variable]), variable);
    return typeNamed(fieldReader('type')(written), variable).type;
  } catch (error) {
    if (error instanceof WrongCall) return '(not valid)';
    throw error;
  }
}
