export type FlowTables = Record<never, never>;
