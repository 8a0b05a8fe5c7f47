/** The drawing of the editor around it, with its palette and tools. It fills its parent. */
export function Graph() {
  return null;
}
