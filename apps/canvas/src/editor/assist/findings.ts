import { textOf, type Value } from '@millrace/values';
import type { ReplyOf } from '../../api/client.ts';
import { counted } from '../../ui/format.ts';
import { textAt, valueAt } from '../document/paths.ts';

/** One line of the assistant's summary. Names in `text` are between backticks. */
export interface Finding {
  tone: 'good' | 'warn' | 'secret' | 'plain';
  text: string;
}

type ListProposal = NonNullable<ReplyOf<'POST /api/flows/:flow/proposals/list'>['proposal']>;
type IncrementalProposal = NonNullable<
  ReplyOf<'POST /api/flows/:flow/proposals/incremental'>['proposal']
>;

const code = (name: string) => `\`${name}\``;

export function describeList(proposal: ListProposal): Finding[] {
  const { settings, count, isConfirmed, removed, changeField } = proposal;
  const path = textAt(settings, ['records']);
  const place = path === undefined ? '' : ` in ${code(path)}`;
  return [
    { tone: 'good', text: `The first page has ${counted(count, 'record')}${place}.` },
    describePaging(valueAt(settings, ['paging']), isConfirmed),
    ...(changeField === undefined ? [] : [describeChangeField(changeField)]),
    ...removed.map(
      (name): Finding => ({
        tone: 'plain',
        text: `${code(name)} was taken out of the query, so that the list is read from its start.`,
      }),
    ),
  ];
}

function describePaging(paging: Value | undefined, isConfirmed: boolean): Finding {
  if (paging === undefined) return { tone: 'plain', text: 'No sign of further pages was found.' };
  const way = `Pages follow ${wayOf(paging)}.`;
  if (isConfirmed) return { tone: 'good', text: way };
  const doubt =
    "This is unconfirmed, as no second page came that way. Check the API's documentation.";
  return { tone: 'warn', text: `${way} ${doubt}` };
}

function wayOf(paging: Value): string {
  const part = (name: string) => textOf(valueAt(paging, [name]));
  const param = code(part('param'));
  switch (part('type')) {
    case 'link':
      return 'the Link header';
    case 'url':
      return `the address in ${code(part('next'))}`;
    case 'offset':
      return `by the offset in ${param}`;
    case 'page':
      return `by the number in ${param}`;
    default:
      return part('lastRecord')
        ? `the last record's ${code(part('lastRecord'))}, sent as ${param}`
        : `${code(part('next') || part('header'))}, sent as ${param}`;
  }
}

function describeChangeField(path: string): Finding {
  return { tone: 'good', text: `${code(path)} tells when a record last changed.` };
}

export function describeIncremental(field: string, proposal: IncrementalProposal): Finding {
  const { parameter, tried } = proposal;
  if (parameter) {
    const text = `Each run asks only for what changed, by sending the latest ${code(field)} as ${code(parameter.name)}.`;
    return { tone: 'good', text };
  }
  return {
    tone: 'warn',
    text: `Only records with a later ${code(field)} go on, but each run still fetches them all: the API did not heed ${tried.map(code).join(', ')}. If it has such a parameter, add that to the query with the value \`{{ $pointer }}\`.`,
  };
}
