/** The first name that is not taken, in any case. The suffix is empty, then `-2`, `-3` and so on. */
export function unusedName(taken: readonly string[], name: (suffix: string) => string): string {
  const known = new Set(taken.map((each) => each.toLowerCase()));
  for (let number = 1; ; number++) {
    const candidate = name(number === 1 ? '' : `-${number}`);
    if (!known.has(candidate.toLowerCase())) return candidate;
  }
}
