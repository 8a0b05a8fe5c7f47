export interface FlowRow {
  id: string;
  /** The draft's `name`, or else the id. */
  name: string;
  /** Goes up with each change of the draft. */
  revision: number;
  /** The current version. Null until the flow is published. */
  version: number | null;
  /** The draft says something other than the current version. */
  has_changes: number;
  is_active: number;
  /** The row stays, so that a flow of the same id never repeats a revision. */
  is_deleted: number;
  /** A JSON list. */
  tags: string;
  /** Of the file that a start with `--flows` last took it from. */
  file_digest: string | null;
  updated_at: string;
  updated_by: string;
  /** As it was written, with its comments and spacing. */
  draft: string;
}

export interface FlowVersionRow {
  flow: string;
  /** From 1. */
  version: number;
  published_at: string;
  published_by: string;
  text: string;
}

export interface FlowTables {
  flows: FlowRow;
  flow_versions: FlowVersionRow;
}
