export { builtInBlocks } from './built-in-blocks.ts';
export { type Environment, type OpenConnections, openConnections } from './connections/open.ts';
export { WrongCall } from './wrong-call.ts';
