/** The records into and out of the inspected block, under the drawing and beside the form. */
export function SamplesPanel() {
  return null;
}
