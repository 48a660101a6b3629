/** The page's entry. The build passes it the default export of every `<name>/element.ts`. */
export function defineElements(elements: Record<string, CustomElementConstructor>): void {
  for (const [name, element] of Object.entries(elements)) {
    // Instant navigation into a site that was rebuilt meanwhile brings a second bundle.
    if (!customElements.get(`kodizi-${name}`)) customElements.define(`kodizi-${name}`, element);
  }
}
