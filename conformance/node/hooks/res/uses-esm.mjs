export { name } from './esm.mjs';
