"""Drives slides, and measures what the audience sees."""

from playwright.sync_api import expect

CURRENT = ".kz-slide:not([inert])"

# A trace's code, variables and output scroll by design, following the current step.
MEASURE = """slide => {
  const panes = '.kz-panes > [data-part=code], .kz-state, [data-part=output], .kz-unseen';
  const name = (e) => `${e.localName}.${e.getAttribute('class') ?? ''}`;
  const seen = (e) => e.checkVisibility({visibilityProperty: true});
  const frame = slide.getBoundingClientRect();
  const overflow = [];
  for (const e of [slide, ...slide.querySelectorAll('*')]) {
    if (!seen(e) || e.closest(panes + ', .kz-label, input, annotation')) continue;
    const box = e.getBoundingClientRect();
    const [x, y] = [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight];
    if (e instanceof HTMLElement && getComputedStyle(e).overflow !== 'visible' && (x > 1 || y > 1))
      overflow.push(`${name(e)} scrolls by ${x}, ${y}`);
    else if (box.width && (box.right > frame.right + 1 || box.bottom > frame.bottom + 1
        || box.left < frame.left - 1 || box.top < frame.top - 1))
      overflow.push(`${name(e)} is outside`);
  }
  const sizes = {};
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, e] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    if (!text || !seen(e) || e.closest('.kz-unseen, [data-look=icon]')) continue;
    // A formula counts at its own size: indices are smaller by the rules of typesetting.
    const sized = e.closest('math') ?? e;
    const scale = e.getScreenCTM ? Math.hypot(e.getScreenCTM().a, e.getScreenCTM().b) : 1;
    const size = parseFloat(getComputedStyle(sized).fontSize) * scale;
    const kind = e.closest('.kz-listing, pre') ? 'code'
      : e.closest('.kz-card, table, figure, small, code, sub, sup') ? 'label' : 'prose';
    if (!sizes[kind] || size < sizes[kind][0]) sizes[kind] = [size, text];
  }
  return {overflow: overflow.slice(0, 3), sizes, title: slide.firstElementChild.textContent};
}"""


def open_slides(page, url, address=""):
    page.goto(f"{url}#slide:{address}")
    expect(page.locator("[data-part=slide-number]")).to_contain_text("/")
    return page.locator(CURRENT)


def position(page):
    """The current slide's number, and how many there are."""
    number, count = page.locator("[data-part=slide-number]").inner_text().split("/")
    return int(number), int(count)


def measure(page):
    return page.locator(CURRENT).evaluate(MEASURE)
