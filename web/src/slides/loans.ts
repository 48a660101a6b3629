/** The page's own elements go onto the slides, so that widgets keep their state, and back again. */
export class Loans {
  readonly #places: [place: Comment, lent: Element][] = [];

  take<Lent extends Element>(lent: Lent): Lent {
    const place = new Comment();
    lent.before(place);
    this.#places.push([place, lent]);
    return lent;
  }

  giveBack(): void {
    for (const [place, lent] of this.#places.splice(0).reverse()) place.replaceWith(lent);
  }
}
