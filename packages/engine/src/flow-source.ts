import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { FlowError, type FlowSource, parseFlowText } from '@millrace/flow';
import { codeOf, messageOf } from '@millrace/kit';

const SUFFIX = '.flow.json';

export function flowIdOf(path: string): string {
  return basename(path).replace(/(\.flow)?\.json$/, '');
}

/** Reads a flow file. The flows that it calls are files beside it. */
export function flowFromFile(path: string): FlowSource {
  return readOnce(path, new Map());
}

/** However many blocks call a file, and however many checks follow them. */
function readOnce(path: string, known: Map<string, FlowSource>): FlowSource {
  const location = resolve(path);
  const source = known.get(location) ?? {
    id: flowIdOf(path),
    document: parseFlowText(readText(path)),
    location: realpathSync(location),
    resolve: (name: string) => readOnce(calleePath(dirname(location), name), known),
  };
  known.set(location, source);
  return source;
}

/** A flow held in memory. It calls those in `others`, or else files in `directory`. */
export function flowFromDocument(
  id: string,
  document: unknown,
  surroundings: { directory?: string; others?: Readonly<Record<string, unknown>> } = {},
): FlowSource {
  const { directory = '.', others = {} } = surroundings;
  const files = new Map<string, FlowSource>();
  return {
    id,
    document,
    location: id,
    resolve: (name) =>
      Object.hasOwn(others, name)
        ? flowFromDocument(name, others[name], surroundings)
        : readOnce(calleePath(directory, name), files),
  };
}

function calleePath(directory: string, name: string): string {
  return resolve(directory, name.endsWith('.json') ? name : name + SUFFIX);
}

function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    const causes: Record<string, string> = {
      ENOENT: 'there is no such file.',
      EISDIR: 'it is a folder.',
      ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8.',
    };
    const cause = causes[codeOf(error)] ?? messageOf(error);
    throw new FlowError([{ message: `Cannot read ${path}: ${cause}` }]);
  }
}
