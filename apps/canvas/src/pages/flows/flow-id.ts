/** The server takes 100 characters, which leaves room for a number. */
const LONGEST_STEM = 80;
/** The server refuses these, as Windows keeps them for devices. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;
const VALID_ID = /^[A-Za-z0-9][\w.-]{0,99}$/;

function stemOf(name: string): string {
  const stem = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, LONGEST_STEM)
    .replace(/^-|-$/g, '');
  return DEVICE.test(stem) ? `${stem}-flow` : stem || 'flow';
}

/** An id made from a name. No two ids may differ only by case. */
export function freeFlowId(name: string, taken: Iterable<string>): string {
  const used = new Set(Array.from(taken, (id) => id.toLowerCase()));
  const stem = stemOf(name);
  let id = stem;
  for (let number = 2; used.has(id); number++) id = `${stem}-${number}`;
  return id;
}

/** A file's name is kept where it can be an id, since other flows call it by that. */
export function idOfFile(fileName: string): string {
  const name = fileName.replace(/(\.flow)?\.jsonc?$/i, '');
  return VALID_ID.test(name) ? name : stemOf(name);
}
