import {
  FORMAT_NAMES,
  FORMATS,
  type FormatName,
  formatOfName,
  isGzipName,
} from '@millrace/formats';
import { FatalError, type Template, z } from '@millrace/kit';

export const formatSetting = z
  .enum(FORMAT_NAMES)
  .optional()
  .describe("By default it follows the file's extension.")
  .meta({ advanced: true, labels: { jsonl: 'JSON Lines', lines: 'Plain lines' } });

export const gzipSetting = z
  .boolean()
  .optional()
  .describe('Whether the file is compressed. By default, a name that ends in `.gz` is.')
  .meta({ advanced: true });

export const delimiterSetting = z
  .string()
  .regex(/^[^"\r\n]$/, 'Expected one character, other than a quote or a line end. A tab is "\\t".')
  .optional()
  .meta({
    advanced: true,
    examples: [',', ';', '\t', '|'],
    labels: { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' },
  });

function unknownFormat(path: string): string {
  return `The name "${path}" does not say what format it is. Set "format" to one of ${FORMAT_NAMES.join(', ')}.`;
}

export function formatFor(path: string, stated: FormatName | undefined): FormatName {
  const format = stated ?? formatOfName(path);
  if (format === undefined) throw new FatalError(unknownFormat(path));
  return format;
}

export function contentTypeOf(
  path: string,
  format = formatOfName(path),
  isGzip = isGzipName(path),
): string {
  if (isGzip) return 'application/gzip';
  return format ? FORMATS[format].contentType : 'application/octet-stream';
}

/** Finds at check time what `formatFor` would refuse, where the extension is written out. */
export function checkFormat(
  path: Template,
  stated: FormatName | undefined,
  context: z.RefinementCtx,
): void {
  const isWrittenOut = /\.(?!gz$)\w+(?:\.gz)?$|^[^{*?[]*$/i.test(path.source);
  if (stated !== undefined || !isWrittenOut || formatOfName(path.source)) return;
  context.addIssue({ code: 'custom', path: ['path'], message: unknownFormat(path.source) });
}
