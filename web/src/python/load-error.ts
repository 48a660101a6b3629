/** Python could not be loaded. The next attempt fetches only what is missing. */
export class LoadError extends Error {}
