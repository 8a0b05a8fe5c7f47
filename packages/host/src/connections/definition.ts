import { describeProblem, schemaProblems } from '@millrace/flow';
import {
  type ConnectionType,
  closest,
  entriesOf,
  type Fields,
  isFields,
  type Value,
  z,
} from '@millrace/kit';
import { WrongCall } from '../wrong-call.ts';
import { builtInConnectionTypes } from './built-in-types.ts';

export interface Definition {
  type: ConnectionType;
  /** As written, without `type`. */
  settings: Fields;
}

/** Stands in for a value of the wrong type, which may be a secret in the wrong place. */
const NOT_SHOWN = Symbol();

/** Checks a connection's JSON. `subject` begins a message about it, which quotes no secret. */
export function readDefinition(written: Value, subject: string): Definition {
  if (!isFields(written)) throw new WrongCall(`${subject} is not a JSON object.`);
  const { type: typeName, ...settings } = written;
  const type = typeNamed(typeName, subject);
  const parsed = type.settings.safeParse(settings, { reportInput: true });
  if (parsed.success) return { type, settings };

  const problems = schemaProblems(type.settings, parsed.error.issues.map(withoutInput));
  const sentences = problems.map((problem) => describeProblem(problem).replace(/(?<![.?])$/, '.'));
  throw new WrongCall(`${subject} is wrong: ${sentences.join(' Also, ')}`);
}

export function typeNamed(name: Value | undefined, subject: string): ConnectionType {
  const found = builtInConnectionTypes.find(({ type }) => type === name);
  if (found) return found;
  const names = builtInConnectionTypes.map(({ type }) => type);
  const likely = typeof name === 'string' && closest(name, names);
  const hint = likely ? `Did you mean "${likely}"?` : `The types are ${names.join(', ')}.`;
  const problem = name === undefined ? 'no type' : 'an unknown type';
  throw new WrongCall(`${subject} has ${problem}. ${hint}`);
}

function withoutInput(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code === 'invalid_union' && issue.inclusive !== false) {
    return { ...issue, errors: issue.errors.map((option) => option.map(withoutInput)) };
  }
  const isQuoted = issue.code === 'invalid_type' && issue.input !== undefined;
  return isQuoted ? { ...issue, input: NOT_SHOWN } : issue;
}

export function isSecretSetting({ settings }: ConnectionType, name: string): boolean {
  return isMarked(memberOf(settings, name), 'secret');
}

/** What a setting is when it is left out. */
export function defaultOf({ settings }: ConnectionType, name: string): unknown {
  const schema = memberOf(settings, name);
  return schema && z.safeParse(schema, undefined).data;
}

/** Those of its settings that are never shown: secrets, and what may hold one. */
export function hiddenSettingsOf({ type, settings }: Definition): string[] {
  return entriesOf(settings)
    .filter(([name, value]) => {
      const schema = memberOf(type.settings, name);
      return isMarked(schema, 'writeOnly') || secretsIn(value, schema, false).length > 0;
    })
    .map(([name]) => name);
}

/** The text of every setting that is marked secret, at any depth, in a fixed order. */
export function secretsOf({ type, settings }: Definition): string[] {
  return secretsIn(settings, type.settings, false).sort();
}

function secretsIn(value: Value, schema: Schema, isInsideSecret: boolean): string[] {
  const isSecret = isInsideSecret || isMarked(schema, 'secret');
  if (typeof value === 'string') return isSecret ? [value] : [];
  const members = isFields(value) ? entriesOf(value) : Array.isArray(value) ? value.entries() : [];
  return [...members].flatMap(([key, member]) =>
    secretsIn(member, memberOf(schema, String(key)), isSecret),
  );
}

type Schema = z.core.$ZodType | undefined;

function isMarked(schema: Schema, mark: 'secret' | 'writeOnly'): boolean {
  return layersOf(schema).some((layer) => z.globalRegistry.get(layer)?.[mark] === true);
}

function memberOf(schema: Schema, key: string): Schema {
  const inner = layersOf(schema).at(-1);
  if (inner instanceof z.ZodObject) return inner.shape[key];
  if (inner instanceof z.ZodArray) return inner.element;
  return inner instanceof z.ZodRecord ? inner.valueType : undefined;
}

/** A schema and those that it wraps, outermost first. */
function layersOf(schema: Schema): z.core.$ZodType[] {
  if (schema === undefined) return [];
  if (schema instanceof z.ZodPipe) return [schema, ...layersOf(schema.in)];
  const wraps =
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodNullable ||
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault;
  return wraps ? [schema, ...layersOf(schema.unwrap())] : [schema];
}
