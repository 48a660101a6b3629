/** The pictures of objects that link to each other. */

export { drawChain } from "./chain.ts";
export { eraAt } from "./structure.ts";
export { drawTree } from "./tree.ts";
