import { isFields, type Value } from '@millrace/kit';
import { fieldsIn, likeliestList } from '@millrace/kit/http';

/** These win over a longer list beside them, such as JSON:API's `included`, and also when empty. */
const USUAL_PATH =
  /(?:^|\.)(?:data|results?|items|records|value|values|nodes|edges|hits|entries)$/i;
const NEVER_RECORDS = /(?:^|\.)(?:errors|warnings)$/i;

/** The field of an object that holds its records. */
export function recordsPathOf(body: Value): string | undefined {
  const lists = [...fieldsIn(body)].flatMap(([path, list]) =>
    Array.isArray(list) && !NEVER_RECORDS.test(path) ? [{ path, list }] : [],
  );
  const usual = lists.filter(({ path }) => USUAL_PATH.test(path));
  const filled = usual.find(({ list }) => isFields(list[0]));
  if (filled) return filled.path;

  const likeliest = likeliestList(body);
  const longest = lists.find(({ path }) => path === likeliest?.path);
  if (longest && likeliest?.holdsObjects) return longest.path;
  return (usual[0] ?? longest ?? lists[0])?.path;
}
