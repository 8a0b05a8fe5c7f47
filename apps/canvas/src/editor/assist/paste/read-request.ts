/* The request that a URL or a cURL command stands for, secrets and all. */
import { bashWords } from './bash-words.ts';
import { cmdWords, isForCmd } from './cmd-words.ts';
import { type CurlOption, curlOptions } from './curl-options.ts';
import { PasteError, variableError } from './paste-error.ts';

export type Pair = readonly [name: string, value: string];

export interface PastedRequest {
  method: string;
  /** Its origin and path. */
  address: string;
  query: Pair[];
  headers: Pair[];
  data: string | undefined;
  login: Pair | undefined;
  /** Options that change the request, but were not taken over. */
  ignored: string[];
}

const COMMAND = /^(?:[$>%] +)?curl(?:\.exe)?(?=\s|$)/i;
const DATA_OPTIONS = ['data', 'data-ascii', 'data-binary', 'data-raw', 'data-urlencode', 'json'];
const IGNORED = /^(?:aws-sigv4|cacert|cert|digest|insecure|negotiate|ntlm|proxy|resolve)$/;
const LOOKS_LIKE_HOST = /^(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?:[/?]|$)/;
const IS_LOOPBACK = /^(?:localhost|127\.[\d.]+)(?:[:/?]|$)/;

export function readRequest(pasted: string): PastedRequest {
  const text = pasted.replace(/\r\n?/g, '\n').trim();
  const options = COMMAND.test(text)
    ? optionsIn(text.replace(COMMAND, ''))
    : [['url', text] as const];
  const all = (name: string) => options.filter(([each]) => each === name).map(([, value]) => value);
  const has = (name: string) => all(name).length > 0;
  refuseUploads(has);

  const url = urlAmong(all('url'));
  const pieces = options.filter(([name]) => DATA_OPTIONS.includes(name)).map(dataOf);
  const given = pieces.length > 0 ? pieces.join(has('json') ? '' : '&') : undefined;
  const data = has('get') ? undefined : given;
  const queries = [url.search, has('get') ? given : '', ...all('url-query').map(encodedPair)];
  const usualMethod = data === undefined ? 'GET' : 'POST';
  return {
    method: all('request').at(-1)?.toUpperCase() ?? (has('head') ? 'HEAD' : usualMethod),
    address: url.origin + url.pathname,
    query: queries.flatMap((query) => [...new URLSearchParams(query)]),
    headers: options.flatMap(headersOf),
    data,
    login: loginOf(all('user').at(-1), url),
    ignored: options.map(([name]) => name).filter((name) => IGNORED.test(name)),
  };
}

function optionsIn(command: string): CurlOption[] {
  return curlOptions(isForCmd(command) ? cmdWords(command) : bashWords(command));
}

function refuseUploads(has: (option: string) => boolean): void {
  if (has('form') || has('form-string')) {
    throw new PasteError('It sends a multipart form (-F), which this block cannot.');
  }
  if (has('upload-file')) throw fileError('-T');
  if (has('config')) throw fileError('-K');
}

function fileError(source: string): PasteError {
  return new PasteError(`${source} reads a file, which is not here. Put its content in its place.`);
}

function urlAmong(written: readonly string[]): URL {
  const [first, second] = written;
  if (first === undefined) throw new PasteError('The command has no URL.');
  if (second !== undefined) {
    throw new PasteError('It has more than one URL, or a value with spaces that lacks its quotes.');
  }
  const [variable] = /\{\{[^}]*\}\}|^\$\w+/.exec(first) ?? [];
  if (variable) throw variableError(variable);

  const scheme = IS_LOOPBACK.test(first) ? 'http://' : 'https://';
  const url = URL.parse(LOOKS_LIKE_HOST.test(first) ? scheme + first : first);
  if (url && /^https?:$/.test(url.protocol) && !first.includes('\n')) return url;
  throw new PasteError(
    'Give a URL that starts with https:// or http://, or a command that starts with curl.',
  );
}

function dataOf([name, value]: CurlOption): string {
  if (name === 'data-urlencode') return encodedPair(value);
  if (name !== 'data-raw' && value.startsWith('@')) throw fileError(value);
  return value;
}

function encodedPair(written: string): string {
  const [, name = '', mark, content = written] = /^([^=@]*)([=@])(.*)$/s.exec(written) ?? [];
  if (mark === '@') throw fileError(`@${content}`);
  return (name && `${name}=`) + encodeURIComponent(content);
}

function headersOf([option, value]: CurlOption): Pair[] {
  switch (option) {
    case 'header': {
      if (value.startsWith('@')) throw fileError(value);
      const [name, content] = splitAtColon(value);
      // `Name:` alone tells curl to leave its own header out.
      return content.trim() === '' ? [] : [[name.trim(), content.trim()]];
    }
    case 'cookie':
      if (value !== '' && !value.includes('=')) throw fileError(`-b ${value}`);
      return value === '' ? [] : [['Cookie', value]];
    case 'oauth2-bearer':
      return [['Authorization', `Bearer ${value}`]];
    case 'user-agent':
      return [['User-Agent', value]];
    default:
      return [];
  }
}

function loginOf(user: string | undefined, { username, password }: URL): Pair | undefined {
  if (user !== undefined) return splitAtColon(user);
  return username || password ? [decoded(username), decoded(password)] : undefined;
}

/** A `%` that starts no escape stands for itself. */
function decoded(text: string): string {
  return new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get('text') ?? '';
}

export function splitAtColon(text: string): Pair {
  const [name = '', ...rest] = text.split(':');
  return [name, rest.join(':')];
}
