import { PasteError } from './paste-error.ts';

const LONG_NAMES: Record<string, string> = {
  A: 'user-agent',
  b: 'cookie',
  c: 'cookie-jar',
  d: 'data',
  D: 'dump-header',
  e: 'referer',
  E: 'cert',
  F: 'form',
  G: 'get',
  H: 'header',
  I: 'head',
  k: 'insecure',
  K: 'config',
  m: 'max-time',
  o: 'output',
  T: 'upload-file',
  u: 'user',
  w: 'write-out',
  x: 'proxy',
  X: 'request',
};

const WITH_VALUE = new Set(
  `aws-sigv4 cacert cert config connect-timeout cookie cookie-jar data data-ascii data-binary
   data-raw data-urlencode dump-header form form-string header json key max-redirs max-time
   oauth2-bearer output proxy proxy-user referer request resolve retry retry-delay upload-file url
   url-query user user-agent write-out`.split(/\s+/),
);

export type CurlOption = readonly [name: string, value: string];

/** The words after `curl`, as options by their long names. A bare address is a `url`. */
export function curlOptions(words: readonly string[]): CurlOption[] {
  const left = [...words];
  const options: CurlOption[] = [];

  function add(name: string, attached: string | undefined): void {
    const value = WITH_VALUE.has(name) ? (attached ?? left.shift()) : '';
    if (value === undefined) throw new PasteError(`The option --${name} has no value after it.`);
    options.push([name, value]);
  }

  function addLetters(letters: string): void {
    const name = LONG_NAMES[letters.charAt(0)] ?? letters.charAt(0);
    const rest = letters.slice(1) || undefined;
    add(name, rest);
    if (rest && !WITH_VALUE.has(name)) addLetters(rest);
  }

  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    const [, long, attached] = /^--([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (long !== undefined) add(long, attached);
    else if (word.startsWith('-')) addLetters(word.slice(1));
    else add('url', word);
  }
  return options;
}
