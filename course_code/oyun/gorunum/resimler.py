"""Malların ve oyuncuların çizimleri. Mallar 48×48, oyuncular 24×24 birimlik bir karededir."""

from kodizi.kit.html import Html, raw, tag

KIRMIZI, TURUNCU, SARI, YESIL = "#ee5d5a", "#f59440", "#ffd257", "#56bd8a"
MAVI, MOR, PEMBE, KAHVE = "#4f9de8", "#9674e0", "#ff9ebb", "#a9673f"
BEYAZ, KOYU, BOS = "#fffdf8", "#3c4660", "none"

# Her çizim, üst üste konan (dolgu rengi, yol) çiftleridir.
Cizim = list[tuple[str, str]]


def _daire(x: float, y: float, r: float) -> str:
    return f"M{x - r:g} {y:g}a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0z"


MALLAR: dict[str, Cizim] = {
    "Pasta": [
        (KAHVE, "M10 23h28v15H10z"),
        (SARI, "M10 32h28v3H10z"),
        (PEMBE, "M9 25v-2q0-4 4-4h22q4 0 4 4v2c0 5-7.5 5-7.5 0c0 5-7.5 5-7.5 0"
         "c0 5-7.5 5-7.5 0c0 5-7.5 5-7.5 0z"),
        (BEYAZ, "M6 38h36q-1 3.5-5 3.5H11q-4 0-5-3.5zM22.5 12h3v7h-3z"),
        (SARI, "M24 4q5 5.5 0 7q-5-1.5 0-7z"),
    ],
    "Kitap": [
        (MAVI, "M5 15h38v23H28q-4 3-8 0H5z"),
        (BEYAZ, "M24 14q-6-5-16-3v23q10-2 16 3zM24 14q6-5 16-3v23q-10-2-16 3z"),
        (BOS, "M12 17q5-.5 8 1.5M12 22q5-.5 8 1.5M12 27q5-.5 8 1.5M28 28.5q3-2 8-1.5"),
        (KIRMIZI, "M30 11.2l5-.7V23l-2.5-2.5L30 23z"),
    ],
    "Kulaklık": [
        (KOYU, "M8 28v-4a16 16 0 0 1 32 0v4h-3.5v-4a12.5 12.5 0 0 0-25 0v4z"),
        (MOR, "M13 26h-2q-5 0-5 6.5T11 39h2zM35 26h2q5 0 5 6.5T37 39h-2z"),
        (PEMBE, "M13 26.5a2.5 2.5 0 0 1 5 0v12a2.5 2.5 0 0 1-5 0z"
         "M30 26.5a2.5 2.5 0 0 1 5 0v12a2.5 2.5 0 0 1-5 0z"),
    ],
    "Top": [
        (TURUNCU, _daire(24, 24, 17)),
        (BOS, "M24 7v34M7 24h34M12 12q11 12 0 24M36 12q-11 12 0 24"),
    ],
    "Bisiklet": [
        (BEYAZ, _daire(12, 31, 8) + _daire(36, 31, 8)),
        (KIRMIZI, "M19 20h13.5L23 31z"),
        (BOS, "M19 20l-7 11h11M19 20l-1.5-4M14.5 16h6M36 31l-5.5-18h5"),
        (SARI, _daire(23, 31, 2.5)),
    ],
    "Gitar": [
        (TURUNCU, "M18 18c6-6 18 6 12 12q-3 2-3.5 5C24 49-1 24 13 21.5q3-.5 5-3.5z"),
        (KAHVE, "M22 23L35 10l3 3l-13 13zM33.5 9.5l5-5l5 5l-5 5z"),
        (KOYU, _daire(21.5, 26.5, 3.2)),
        (BOS, "M12.5 30.5l5 5"),
    ],
    "Saat": [
        (SARI, "M7 17a7.5 7.5 0 0 1 11-9zM41 17a7.5 7.5 0 0 0-11-9z"),
        (BOS, "M15 37l-3 5M33 37l3 5"),
        (KIRMIZI, _daire(24, 26, 14.5)),
        (BEYAZ, _daire(24, 26, 10.5)),
        (BOS, "M24 19v7l5 3"),
    ],
    "Kamera": [
        (KOYU, "M16 16l3-6h10l3 6z"),
        (YESIL, "M9 15h30q3 0 3 3v17q0 3-3 3H9q-3 0-3-3V18q0-3 3-3z"),
        (BEYAZ, _daire(24, 26.5, 8.5)),
        (MAVI, _daire(24, 26.5, 5)),
        (SARI, _daire(37, 20, 1.8)),
    ],
    "Çanta": [
        (BOS, "M19 11V9q0-3 5-3t5 3v2"),
        (KAHVE, "M12 26H7v11h5zM36 26h5v11h-5z"),
        (SARI, "M11 22q0-12 13-12t13 12v16q0 3-3 3H14q-3 0-3-3z"),
        (KIRMIZI, "M16 27h16v10H16z"),
        (BOS, "M16 31h16M18 20h12M28 20v3"),
    ],
    "Şemsiye": [
        (BOS, "M24 5v33a4 4 0 0 1-8 0"),
        (MAVI, "M5 25a19 17 0 0 1 38 0q-6-4-12 0q-7-4-14 0q-6-4-12 0z"),
        (BEYAZ, "M17 25q0-12 7-17q7 5 7 17q-7-4-14 0z"),
    ],
    "Kupa": [
        (BEYAZ, "M33 21h3a7 7 0 0 1 0 14h-3v-3.5h3a3.5 3.5 0 0 0 0-7h-3z"),
        (MOR, "M9 17h24v18q0 6-6 6H15q-6 0-6-6z"),
        (PEMBE, "M21 34c-10-6-3-12 0-7c3-5 10 1 0 7z"),
        (BOS, "M16 13c-3-3 3-4 0-7M25 13c-3-3 3-4 0-7"),
    ],
    "Uçurtma": [
        (BOS, "M18 32c-9 0-1 10-12 10"),
        (KIRMIZI, "M38 6L20 8.5L31 15zM18 32l13-17l9 6z"),
        (SARI, "M38 6l2 15l-9-6zM18 32l2-23.5L31 15z"),
        (MAVI, "M9 34l8 7v-6l-8 4z"),
    ],
}  # fmt: skip
PAKET_RENKLERI = (KIRMIZI, MAVI, YESIL, MOR, TURUNCU, PEMBE)

INSAN = _daire(12, 8.5, 4) + "M4.5 20a7.5 6.5 0 0 1 15 0z"
ROBOT = (
    "M11 7V3.5h2V7h4q2.5 0 2.5 2.5V17q0 2.5-2.5 2.5H7q-2.5 0-2.5-2.5V9.5"
    f"Q4.5 7 7 7z{_daire(9, 12, 1.6)}{_daire(15, 12, 1.6)}M9 15.5h6V17H9z"
)


def _paket(renk: str) -> Cizim:
    return [
        (SARI, "M24 16C12 16 15 2 24 15C33 2 36 16 24 16z"),
        (renk, "M11 22h26v18H11z"),
        (renk, "M8 16h32v7H8z"),
        (SARI, "M21 16h6v24h-6z"),
    ]


def mal_resmi(mal: str, sira: int, **ozellikler: object) -> Html:
    """Çizimi olmayan mallar, sıralarına göre renklenen birer hediye paketidir."""
    cizim = MALLAR.get(mal.capitalize()) or _paket(PAKET_RENKLERI[sira % len(PAKET_RENKLERI)])
    yollar = raw("".join(f'<path fill="{renk}" d="{yol}"/>' for renk, yol in cizim))
    resim = tag.svg(yollar, viewBox="0 0 48 48", aria_hidden=True)
    return tag.span(resim, class_="oy-resim", data_zemin=sira % 4, **ozellikler)


def oyuncu_resmi(bilgisayar: bool) -> Html:
    yol = tag.path(d=ROBOT if bilgisayar else INSAN, fill_rule="evenodd")
    return tag.svg(yol, viewBox="0 0 24 24", class_="oy-yuz", aria_hidden=True)
