import { DataError, remembered } from '@millrace/values';
import { DateTime, type DateTimeOptions } from 'luxon';
import { figuresOf, figuresReader } from './date-figures.ts';

interface Directive {
  /** Luxon's tokens, or a function where it has none. */
  write: string | ((time: DateTime) => string);
  /** The forms that are accepted, as Luxon's tokens. None if it cannot be read. */
  read: readonly string[];
}

function directive(write: Directive['write'], ...read: string[]): Directive {
  return { write, read };
}

/** strftime's directives. As in strptime, a leading zero is optional when reading. */
const DIRECTIVES: Readonly<Record<string, Directive>> = {
  Y: directive('yyyy', 'yyyy'),
  y: directive('yy', 'yy'),
  m: directive('MM', 'M'),
  B: directive('MMMM', 'MMMM'),
  b: directive('MMM', 'MMM'),
  d: directive('dd', 'd'),
  e: directive((time) => String(time.day).padStart(2), 'd', ' d'),
  j: directive('ooo', 'o'),
  A: directive('EEEE', 'EEEE'),
  a: directive('EEE', 'EEE'),
  u: directive('E', 'E'),
  w: directive((time) => String(time.weekday % 7)),
  G: directive('kkkk', 'kkkk'),
  V: directive('WW', 'W'),
  H: directive('HH', 'H'),
  I: directive('hh', 'h'),
  p: directive('a', 'a'),
  M: directive('mm', 'm'),
  S: directive('ss', 's'),
  L: directive('SSS', 'SSS'),
  f: directive("SSS'000'", 'u'),
  z: directive('ZZZ', 'ZZZ', 'ZZ'),
  ':z': directive('ZZ', 'ZZ', 'ZZZ'),
  Z: directive('ZZZZ'),
  s: directive((time) => String(Math.floor(time.toSeconds()))),
  F: directive('yyyy-MM-dd', 'yyyy-M-d'),
  D: directive('MM/dd/yy', 'M/d/yy'),
  T: directive('HH:mm:ss', 'H:m:s'),
  R: directive('HH:mm', 'H:m'),
  '%': directive('%', '%'),
};

const DIRECTIVE_OR_TEXT = /%-?(:z|.?)|[^%]+/gs;
const OFFSET_DIRECTIVE = /%:?z/;

function isStrftime(pattern: string): boolean {
  return pattern.includes('%');
}

function directiveNamed(name: string): Directive {
  const found = DIRECTIVES[name];
  if (!found)
    throw new DataError(`%${name} is not a date directive. For a percent sign, write %%.`);
  return found;
}

type Writer = (time: DateTime) => string;

const MOST_PATTERNS = 200;

export function formatTime(time: DateTime, pattern: string): string {
  return writerFor(pattern)(time);
}

const writerFor = remembered(MOST_PATTERNS, (pattern: string): Writer => {
  if (!isStrftime(pattern)) return luxonWriter(pattern);
  return inTurn(
    [...pattern.matchAll(DIRECTIVE_OR_TEXT)].map(([piece, name]): Writer => {
      if (name === undefined) return () => piece;
      const { write } = directiveNamed(name);
      const padded = typeof write === 'string' ? luxonWriter(write) : write;
      return piece.startsWith('%-') ? (time) => padded(time).replace(/^[0 ]+(?=\d)/, '') : padded;
    }),
  );
});

function inTurn(writers: readonly Writer[]): Writer {
  return (time) => writers.reduce((text, write) => text + write(time), '');
}

/** Luxon reads its pattern anew for each date, which one of plain figures can be spared. */
function luxonWriter(pattern: string): Writer {
  const pieces = figuresOf(pattern);
  if (!pieces) return (time) => time.toFormat(pattern);
  const write = inTurn(
    pieces.map(({ text, unit }) =>
      unit ? (time) => String(time[unit]).padStart(text.length, '0') : () => text,
    ),
  );
  return (time) => (time.year < 0 ? time.toFormat(pattern) : write(time));
}

export function parseTime(
  text: string,
  pattern: string,
  options: DateTimeOptions,
): DateTime<true> | undefined {
  // Luxon's offset tokens do not take the `Z` that strptime's `%z` does.
  const subject = OFFSET_DIRECTIVE.test(pattern) ? text.replace(/(?<=[\d ])Z\b/, '+00:00') : text;
  for (const read of readersFor(pattern)) {
    const time = read(subject, options);
    if (time.isValid) return time;
  }
  return undefined;
}

const readersFor = remembered(MOST_PATTERNS, (pattern: string) =>
  (isStrftime(pattern) ? luxonFormats(pattern) : [pattern]).map((format) => {
    const readFigures = figuresReader(format);
    return (text: string, options: DateTimeOptions) =>
      readFigures?.(text, options) ?? fromFormat(text, format, options);
  }),
);

function fromFormat(text: string, format: string, options: DateTimeOptions) {
  try {
    return DateTime.fromFormat(text, format, options);
  } catch (error) {
    // Luxon throws for tokens that contradict each other, such as a 24-hour clock with AM or PM.
    throw new DataError(`The pattern cannot be read: ${String(error).replace(/^Error: /, '')}.`);
  }
}

/** More than this many forms of one pattern are not tried. */
const MOST_FORMATS = 16;

function luxonFormats(pattern: string): string[] {
  let formats = [''];
  for (const [piece, name] of pattern.matchAll(DIRECTIVE_OR_TEXT)) {
    const forms = name === undefined ? [quoted(piece)] : directiveNamed(name).read;
    if (forms.length === 0) throw new DataError(`%${name} can be written, but not read.`);
    formats = formats.flatMap((start) => forms.map((form) => start + form)).slice(0, MOST_FORMATS);
  }
  return formats;
}

/** Luxon takes letters for tokens unless they are in quotes, and `''` for a quote. */
function quoted(literal: string): string {
  return literal.replace(/[^']+|'/g, (part) => (part === "'" ? "''" : `'${part}'`));
}
