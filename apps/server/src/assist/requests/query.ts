import { type Fields, isFields, type Value, withField } from '@millrace/kit';

export function queryOf({ query }: Fields): Fields {
  return isFields(query) ? query : {};
}

export function withParameter(settings: Fields, name: string, value: Value): Fields {
  return withField(settings, 'query', withField(queryOf(settings), name, value));
}

/** A name in lower case, without its punctuation, so that `page_size` matches `pageSize`. */
export function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '');
}

export function lastStepOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}
