/** A file's first records, with a button that downloads it. */
export function FilePreviewDialog(_props: { path: string; connection?: string; onClose(): void }) {
  return null;
}
