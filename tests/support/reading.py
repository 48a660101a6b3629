"""What a page's weight is measured on, here and in the benchmark."""

MOST_BYTES = 200_000
READ_AND_STEP = """async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (let top = 0; top < document.body.scrollHeight; top += innerHeight) {
    scrollTo(0, top);
    await painted();
  }
  for (const widget of document.querySelectorAll("kodizi-trace, kodizi-steps")) {
    await customElements.whenDefined(widget.localName);
    await widget.ready;
    widget.advance(1);
  }
}"""


def addresses(site):
    pages = (path.relative_to(site).as_posix() for path in site.rglob("index.html"))
    return sorted(page.removesuffix("index.html") for page in pages)


def read_and_step(page, url):
    page.goto(url)
    page.evaluate(READ_AND_STEP)
    page.wait_for_timeout(500)  # for what the last step asked for
