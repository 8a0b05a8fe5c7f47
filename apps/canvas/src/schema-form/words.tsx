/** Text in which `this` is code. */
export function Words({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, place) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts have no identity but their place
    place % 2 === 1 ? <code key={place}>{part}</code> : part,
  );
}
