// Node's own way to print any value. In a page it is a part of the engine that is fetched when first called.
export { format, inspect } from 'node-inspect-extracted';
