/** What a page needs only once the reader runs Python. Get it through client.ts. */

export { default as explanations } from "../../../src/kodizi/messages/errors.json" with {
  type: "json",
};
export { Python } from "./python.ts";
