/* Collects a new connection's JSON from flags, files, standard input and prompts. */
import { readFile } from 'node:fs/promises';
import { text as readText } from 'node:stream/consumers';
import { WrongCall } from '@millrace/host';
import { isSecretSetting, readJson, typeNamed } from '@millrace/host/connections';
import {
  type ConnectionType,
  type Fields,
  getField,
  isFields,
  messageOf,
  type Value,
  withField,
} from '@millrace/kit';
import { askHidden } from './hidden-prompt.ts';

const STANDARD_INPUT = '-';

export interface SettingFlags {
  from?: string;
  set?: string[];
  setFile?: string[];
  ask?: string[];
}

/** `subject` begins a message about the connection. */
export async function gatherConnection(
  subject: string,
  typeName: string | undefined,
  { from, set = [], setFile = [], ask = [] }: SettingFlags,
): Promise<Fields> {
  const texts = new Map(set.map((pair) => split(pair, '--set', 'name=value')));
  const files = new Map(setFile.map((pair) => split(pair, '--set-file', 'name=file')));
  if ([from, ...files.values()].filter((file) => file === STANDARD_INPUT).length > 1) {
    throw new WrongCall('Standard input can be read only once. --from takes several settings.');
  }

  const { type: writtenType, ...written } = from === undefined ? {} : await readObject(from);
  const type = typeNamed(typeName ?? writtenType, subject);
  // An editor or `echo` ends a file with a line break that is no part of the secret.
  for (const [name, file] of files) texts.set(name, (await read(file)).replace(/\r?\n$/, ''));

  const given = [...Object.keys(written), ...texts.keys(), ...ask];
  const missing = process.stdin.isTTY ? secretsToAskFor(type, given) : [];
  for (const name of [...ask, ...missing]) texts.set(name, await askHidden(name));
  return { type: type.type, ...withTexts(written, texts, type) };
}

function split(pair: string, flag: string, form: string): [string, string] {
  const equals = pair.indexOf('=');
  if (equals < 1) throw new WrongCall(`Write ${flag} as ${form}.`);
  return [pair.slice(0, equals), pair.slice(equals + 1)];
}

async function read(file: string): Promise<string> {
  try {
    return await (file === STANDARD_INPUT ? readText(process.stdin) : readFile(file, 'utf8'));
  } catch (error) {
    // The name is not quoted: it may be the secret itself, given in place of its file.
    const [cause] = messageOf(error).split(',');
    throw new WrongCall(`A file for --from or --set-file cannot be read (${cause}).`);
  }
}

async function readObject(file: string): Promise<Fields> {
  const source = file === STANDARD_INPUT ? 'Standard input' : file;
  const written = readJson(await read(file), source);
  if (!isFields(written)) throw new WrongCall(`${source} is not a JSON object.`);
  return written;
}

/** Those of the type's usual way to sign in, unless the person has chosen a way already. */
function secretsToAskFor(type: ConnectionType, given: readonly string[]): string[] {
  const usual = Object.keys(type.example).filter((name) => isSecretSetting(type, name));
  const hasOtherWay = given.some((name) => isSecretSetting(type, name) && !usual.includes(name));
  return hasOtherWay ? [] : usual.filter((name) => !given.includes(name));
}

/** Text stays text, unless its setting takes none: then it is read as JSON. */
function withTexts(written: Fields, texts: ReadonlyMap<string, string>, type: ConnectionType) {
  let settings = written;
  for (const [name, text] of texts) settings = withValueAt(settings, name.split('.'), text);
  for (const { code, path } of type.settings.safeParse(settings).error?.issues ?? []) {
    const name = path.join('.');
    const text = texts.get(name);
    if (code !== 'invalid_type' || text === undefined) continue;
    settings = withValueAt(settings, name.split('.'), readJson(text, `The value of "${name}"`));
  }
  return settings;
}

function withValueAt(
  holder: Value | undefined,
  [step = '', ...rest]: string[],
  value: Value,
): Fields {
  const fields = isFields(holder) ? holder : {};
  const member = rest.length === 0 ? value : withValueAt(getField(fields, step), rest, value);
  return withField(fields, step, member);
}
