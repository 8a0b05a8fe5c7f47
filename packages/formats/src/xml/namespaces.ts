import type { SaxesTagPlain } from 'saxes';

const RESERVED = new Map([
  ['xml', 'http://www.w3.org/XML/1998/namespace'],
  ['xmlns', 'http://www.w3.org/2000/xmlns/'],
]);

export interface XmlName {
  name: string;
  local: string;
  uri: string;
}

export interface XmlAttribute extends XmlName {
  value: string;
}

export interface XmlElement extends XmlName {
  /** Without those that declare namespaces. */
  attributes: readonly XmlAttribute[];
}

interface Parser {
  readonly xmlDecl: { version?: string | undefined };
  fail(message: string): unknown;
}

const NO_ATTRIBUTES: readonly XmlAttribute[] = [];

/** Gives names their namespaces. The parser can too, but then makes a table for every element. */
export class Namespaces {
  /** By prefix. The default one has the empty prefix. */
  readonly #uris = new Map(RESERVED);
  /** What the declarations of the open elements have replaced. */
  readonly #hidden: { depth: number; prefix: string; uri: string }[] = [];
  #depth = 0;

  constructor(private readonly parser: Parser) {}

  enter(
    { name, attributes: values }: SaxesTagPlain,
    attributeNames: readonly string[],
  ): XmlElement {
    this.#depth++;
    const attributes =
      attributeNames.length === 0 ? NO_ATTRIBUTES : this.#attributesOf(attributeNames, values);
    const prefix = this.#prefixOf(name);
    if (prefix === 'xmlns') this.parser.fail('tags may not have "xmlns" as prefix');
    return { name, local: localOf(name, prefix), uri: this.#uriOf(prefix), attributes };
  }

  leave(): void {
    for (let last = this.#hidden.at(-1); last?.depth === this.#depth; last = this.#hidden.at(-1)) {
      if (last.uri) this.#uris.set(last.prefix, last.uri);
      else this.#uris.delete(last.prefix);
      this.#hidden.pop();
    }
    this.#depth--;
  }

  #attributesOf(names: readonly string[], values: Record<string, string>): XmlAttribute[] {
    // A declaration also holds for the attributes before it.
    for (const name of names) {
      if (isDeclaration(name)) this.#declare(name, values[name]?.trim() ?? '');
    }
    const attributes: XmlAttribute[] = [];
    let prefixed: Set<string> | undefined;
    for (const name of names) {
      if (isDeclaration(name)) continue;
      const prefix = this.#prefixOf(name);
      const local = localOf(name, prefix);
      const uri = prefix && this.#uriOf(prefix);
      attributes.push({ name, local, uri, value: values[name] ?? '' });
      if (!prefix) continue;
      const fullName = `{${uri}}${local}`;
      prefixed ??= new Set();
      if (prefixed.has(fullName)) this.parser.fail(`duplicate attribute: ${fullName}`);
      prefixed.add(fullName);
    }
    return attributes;
  }

  #declare(name: string, uri: string): void {
    const prefix = this.#prefixOf(name) && localOf(name, 'xmlns');
    if (prefix && !uri && this.parser.xmlDecl.version !== '1.1') {
      this.parser.fail('invalid attempt to undefine prefix in XML 1.0');
    }
    const isReserved = RESERVED.has(prefix) || [...RESERVED.values()].includes(uri);
    if (isReserved && (prefix !== 'xml' || uri !== RESERVED.get(prefix))) {
      this.parser.fail(`${name}="${uri}" changes a reserved namespace`);
    }
    this.#hidden.push({ depth: this.#depth, prefix, uri: this.#uris.get(prefix) ?? '' });
    this.#uris.set(prefix, uri);
  }

  #prefixOf(name: string): string {
    const colon = name.indexOf(':');
    if (colon === -1) return '';
    if (colon === 0 || colon === name.length - 1 || name.includes(':', colon + 1)) {
      this.parser.fail(`malformed name: ${name}`);
    }
    return name.slice(0, colon);
  }

  #uriOf(prefix: string): string {
    const uri = this.#uris.get(prefix) ?? '';
    if (prefix && !uri) this.parser.fail(`unbound namespace prefix: "${prefix}"`);
    return uri;
  }
}

function isDeclaration(name: string): boolean {
  return name === 'xmlns' || name.startsWith('xmlns:');
}

function localOf(name: string, prefix: string): string {
  return prefix ? name.slice(prefix.length + 1) : name;
}
