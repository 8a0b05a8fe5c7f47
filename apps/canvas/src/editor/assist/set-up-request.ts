/* What the assistant does to a block. Each function makes one edit, and so one step to undo. */

import { defaultsIn, inherit } from '@millrace/flow';
import {
  entriesOf,
  type Fields,
  fieldsFrom,
  getField,
  isFields,
  isSame,
  messageOf,
  textOf,
  type Value,
} from '@millrace/values';
import { call, type ReplyOf } from '../../api/client.ts';
import { fieldsAt, textAt, valueAt, withValue } from '../document/paths.ts';
import type { EditorStore } from '../store.ts';
import { describeIncremental, describeList, type Finding } from './findings.ts';
import type { Paste } from './paste/read-paste.ts';
import { saveSecret } from './save-secret.ts';

/** These describe one request, so a new one replaces them all. Others, such as a rate limit, stay. */
const OF_THE_REQUEST = [
  ...['connection', 'method', 'url', 'query', 'headers', 'body', 'bodyFormat'],
  ...['records', 'paging', 'incremental'],
];

export type Match = ReplyOf<'POST /api/connection-matches'>['matches'][number];

export interface Target {
  editor: EditorStore;
  blockId: string;
  /** A record that reaches the block. */
  record: Value | undefined;
}

/** With those that the block inherits. */
export function settingsOf(target: Target): Fields {
  const own = fieldsAt(target.editor.getState().document, ['blocks', target.blockId, 'with']);
  return inherit(own, defaultsOf(target));
}

function typeOf({ editor, blockId }: Target): string {
  return textAt(editor.getState().document, ['blocks', blockId, 'type']) ?? '';
}

function defaultsOf(target: Target): Fields {
  return defaultsIn(target.editor.getState().document).get(typeOf(target)) ?? {};
}

/** A block's own setting hides the whole of a default, so it must carry the default's entries. */
function onTopOfDefaults(pasted: Fields, defaults: Fields): Fields {
  let settings = pasted;
  for (const name of ['query', 'headers']) {
    const own = entriesOf(fieldsAt(pasted, [name]));
    const spelled = (key: string) => (name === 'headers' ? key.toLowerCase() : key);
    const inherited = entriesOf(fieldsAt(defaults, [name])).filter(([key]) =>
      own.every(([ownKey]) => spelled(ownKey) !== spelled(key)),
    );
    if (inherited.length > 0)
      settings = withValue(settings, [name], fieldsFrom([...inherited, ...own]));
  }
  const hidesMethod = pasted.method === undefined && defaults.method !== undefined;
  return hidesMethod ? withValue(settings, ['method'], 'GET') : settings;
}

/** Without a `match`, a secret goes into a new connection. */
export async function applyPaste(target: Target, paste: Paste, match?: Match): Promise<Finding[]> {
  const { connection, findings } = await connect(paste, match);
  const given = connection
    ? fieldsFrom([
        ['connection', connection.name],
        ...entriesOf(paste.settings),
        ['url', connection.url],
      ])
    : paste.settings;
  const kept = entriesOf(settingsOf(target)).filter(([name]) => !OF_THE_REQUEST.includes(name));
  const defaults = defaultsOf(target);
  let settings = fieldsFrom([...entriesOf(onTopOfDefaults(given, defaults)), ...kept]);

  if (typeOf(target) === 'http.list') {
    const { proposal, failure } = await call(
      'POST /api/flows/:flow/proposals/list',
      askedFor(target, settings),
    ).catch((error) => ({ proposal: undefined, failure: messageOf(error) }));
    if (isFields(proposal?.settings)) settings = proposal.settings;
    const unread = `The request is filled in, but its list could not be read. ${failure}`;
    findings.unshift(
      ...(proposal ? describeList(proposal) : [{ tone: 'warn' as const, text: unread }]),
    );
  } else findings.unshift({ tone: 'good', text: 'The request is filled in below.' });

  const ownValueOf = (name: string) => {
    const value = getField(settings, name);
    return isSame(value, getField(defaults, name)) ? undefined : value;
  };
  change(target, (now) =>
    OF_THE_REQUEST.reduce((each, name) => withValue(each, [name], ownValueOf(name)), now),
  );
  return [...findings, ...paste.notes.map((text): Finding => ({ tone: 'warn', text }))];
}

async function connect(
  { secret, address }: Paste,
  match: Match | undefined,
): Promise<{ connection: Match | undefined; findings: Finding[] }> {
  if (match) {
    const dropped = secret ? ` ${secret.source} was not kept.` : '';
    const text = `It signs in with the connection \`${match.name}\`.${dropped}`;
    return { connection: match, findings: [{ tone: 'secret', text }] };
  }
  if (!secret) return { connection: undefined, findings: [] };
  const name = await saveSecret(secret, address);
  const text = `${secret.source} went into the new connection \`${name}\`, encrypted. The flow holds only that name.`;
  return {
    connection: { name, url: new URL(address).pathname },
    findings: [{ tone: 'secret', text }],
  };
}

export async function applyIncremental(target: Target): Promise<Finding[]> {
  const { proposal, failure } = await call(
    'POST /api/flows/:flow/proposals/incremental',
    askedFor(target, settingsOf(target)),
  );
  if (!proposal) throw new Error(failure);
  const { incremental, parameter } = proposal;
  change(target, (settings) => {
    const query = fieldsAt(inherit(settings, defaultsOf(target)), ['query']);
    const asking = parameter
      ? withValue(settings, ['query'], withValue(query, [parameter.name], parameter.value))
      : settings;
    return withValue(asking, ['incremental'], incremental);
  });
  return [describeIncremental(textOf(valueAt(incremental, ['field'])), proposal)];
}

/** Whoever calls this has had a POST agreed to. */
function askedFor({ editor, record }: Target, settings: Fields) {
  const { flowId, document } = editor.getState();
  const body = { settings, inputs: fieldsAt(document, ['inputs']), record, mayPost: true };
  return { params: { flow: flowId }, body };
}

function change({ editor, blockId }: Target, changed: (settings: Fields) => Fields): void {
  const { document, edit } = editor.getState();
  if (valueAt(document, ['blocks', blockId]) === undefined) {
    throw new Error(`The block "${blockId}" was renamed or removed meanwhile, so nothing changed.`);
  }
  const path = ['blocks', blockId, 'with'];
  edit((now) => withValue(now, path, changed(fieldsAt(now, path))));
}
