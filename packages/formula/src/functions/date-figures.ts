/* Luxon's patterns that hold nothing but figures and signs, such as `d/M/yyyy HH:mm`. */
import { DateTime, type DateTimeOptions } from 'luxon';

type Unit = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'millisecond';

const UNITS = new Map<string, Unit>([
  ['yyyy', 'year'],
  ['M', 'month'],
  ['MM', 'month'],
  ['d', 'day'],
  ['dd', 'day'],
  ['H', 'hour'],
  ['HH', 'hour'],
  ['m', 'minute'],
  ['mm', 'minute'],
  ['s', 'second'],
  ['ss', 'second'],
  ['SSS', 'millisecond'],
]);

/** Quoted signs, a sign, or a run of any one character, which Luxon takes for a token. */
const PIECE = /'([-/.:, _T]+)'(?!')|([-/.:, _])|(.)\3*/gs;

/** A token with its unit, or text that stands for itself. */
interface Piece {
  text: string;
  unit?: Unit;
}

/** Undefined for a pattern with anything else in it. */
export function figuresOf(pattern: string): Piece[] | undefined {
  const pieces: Piece[] = [];
  for (const [token, quoted, sign] of pattern.matchAll(PIECE)) {
    const [literal, unit] = [quoted ?? sign, UNITS.get(token)];
    if (literal !== undefined) pieces.push({ text: literal });
    else if (unit) pieces.push({ text: token, unit });
    else return undefined;
  }
  return pieces;
}

/** The reader gives nothing for text that is not just as the pattern has it. Luxon may take that. */
export function figuresReader(pattern: string) {
  const pieces = figuresOf(pattern) ?? [];
  const units = pieces.flatMap(({ unit }) => unit ?? []);
  if (!units.includes('year') || new Set(units).size < units.length) return undefined;
  const sources = pieces.map(({ text, unit }) => {
    if (!unit) return text.replaceAll('.', '\\.');
    return text.length === 1 ? '(\\d{1,2})' : `(\\d{${text.length}})`;
  });
  const whole = new RegExp(`^${sources.join('')}$`);
  return (text: string, options: DateTimeOptions) => {
    const found = whole.exec(text);
    if (!found) return undefined;
    const amounts: Partial<Record<Unit, number>> = {};
    units.forEach((unit, at) => {
      amounts[unit] = Number(found[at + 1]);
    });
    return DateTime.fromObject(amounts, options);
  };
}
