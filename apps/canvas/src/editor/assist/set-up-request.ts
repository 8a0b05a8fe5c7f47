/* What the assistant does to a block. Each function makes one edit, and so one step to undo. */
import {
  entriesOf,
  type Fields,
  fieldsFrom,
  getField,
  isFields,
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

export function settingsOf({ editor, blockId }: Target): Fields {
  return fieldsAt(editor.getState().document, ['blocks', blockId, 'with']);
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
  let settings = fieldsFrom([...entriesOf(given), ...kept]);

  if (
    textAt(target.editor.getState().document, ['blocks', target.blockId, 'type']) === 'http.list'
  ) {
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

  change(target, (now) =>
    OF_THE_REQUEST.reduce((each, name) => withValue(each, [name], getField(settings, name)), now),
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
    const asking = parameter
      ? withValue(settings, ['query', parameter.name], parameter.value)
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
