const MASK = '***';
/** Some APIs take "x" for a password. Masking that would damage records and hide nothing. */
const SHORTEST_SECRET = 3;
/** A shorter secret is masked only as a whole word, or it would blank out parts of others. */
const SHORTEST_INSIDE_WORDS = 8;
const SHORTEST_CUT_SECRET = 4;
const ELLIPSIS = '…';

/** Masks known secrets in text, also where a service or a message has encoded them or cut them. */
export class Redactor {
  readonly #forms = new Set<string>();
  #pattern: RegExp | undefined;

  add(secret: string): void {
    if (secret.length < SHORTEST_SECRET) return;
    for (const form of formsOf(secret)) this.#forms.add(form);
    this.#pattern = undefined;
  }

  redact(text: string): string {
    if (this.#forms.size === 0) return text;
    // Longest first, as one secret may start with another.
    this.#pattern ??= new RegExp(
      [...this.#forms]
        .sort((a, b) => b.length - a.length)
        .map(patternOf)
        .join('|'),
      'g',
    );
    const masked = text.replace(this.#pattern, MASK);
    if (!masked.includes(ELLIPSIS)) return masked;
    return masked
      .split(ELLIPSIS)
      .map((piece, at, pieces) => (at < pieces.length - 1 ? this.#maskCutEnd(piece) : piece))
      .join(ELLIPSIS);
  }

  /** An excerpt of a value may stop in the middle of a secret. */
  #maskCutEnd(text: string): string {
    let start = text.length;
    for (const form of this.#forms) {
      const opening = form.slice(0, SHORTEST_CUT_SECRET);
      let at = text.indexOf(opening, Math.max(0, text.length - form.length));
      while (at !== -1 && !form.startsWith(text.slice(at))) at = text.indexOf(opening, at + 1);
      if (at !== -1) start = Math.min(start, at);
    }
    return start < text.length ? text.slice(0, start) + MASK : text;
  }
}

function formsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const base64 = bytes.toString('base64');
  const spellings = [bytes.toString(), base64.replace(/=+$/, ''), bytes.toString('base64url')];
  return [secret, ...spellings.flatMap((text) => [...percentForms(text), ...jsonForms(text)])];
}

function percentForms(text: string): string[] {
  const inPath = encodeURIComponent(text);
  const inForm = new URLSearchParams({ _: text }).toString().slice('_='.length);
  const strict = inPath.replace(/[!'()*]/g, (mark) => `%${hexOf(mark, 2).toUpperCase()}`);
  const inQuery = inPath.replaceAll("'", '%27');
  return [inPath, inForm, strict, inQuery, encodeURI(text)].flatMap((form) => [
    form,
    form.replace(/%[\dA-F]{2}/g, (code) => code.toLowerCase()),
    // A link inside a link.
    encodeURIComponent(form),
  ]);
}

/** Encoders differ in what they escape, and JSON may be quoted inside JSON. */
function jsonForms(text: string): string[] {
  const escaped = (raw: string) => JSON.stringify(raw).slice(1, -1);
  const asCode = (character: string) => `\\u${hexOf(character, 4)}`;
  const plain = escaped(text);
  const ascii = plain.replace(/[^ -~]/g, asCode);
  const forms = [plain, ascii, ascii.replaceAll('/', '\\/'), plain.replace(/[<>&]/g, asCode)];
  return [text, ...forms, ...forms.map(escaped)];
}

function hexOf(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, '0');
}

function patternOf(form: string): string {
  const literal = form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  if (form.length >= SHORTEST_INSIDE_WORDS) return literal;
  // What ends an escape, as in %20 or \n, is not part of a word.
  return `(?<=^|[^A-Za-z\\d]|%[\\dA-Fa-f]{2}|\\\\[nrt])${literal}(?![A-Za-z\\d])`;
}
