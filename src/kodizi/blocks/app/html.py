"""An app as `<kodizi-app>`: its first view, and what the page needs to carry on from there."""

import json

from kodizi.kit.html import raw, tag
from kodizi.messages import translator
from kodizi.runtime.app_driver import Source


def render_app(
    source: Source, *, state: str, view: str, css: str, name: str, title: str, language: str
) -> str:
    t = translator("app", language)
    return tag.kodizi_app(
        # Inside the element, so that it comes and goes with it and is there at the first paint.
        tag.style(raw(css.replace("</", "<\\/"))) if css else None,
        tag.div(title, class_="kz-app-title") if title else None,
        tag.div(raw(view), data_part="view"),
        tag.noscript(tag.p(t("needs_script"), class_="kz-app-notice")),
        class_="kz-card",
        data_name=name,
        data_source=json.dumps(source),
        data_state=state,
        data_search_exclude=True,
    )
