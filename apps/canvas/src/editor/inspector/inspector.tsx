/** The side panel of the editor's `inspected`. It draws nothing while that is absent or gone. */
export function Inspector() {
  return null;
}
