"""Dersin modüllerini, dosyalarından okuyarak bir sayfaya yazar."""

from pathlib import Path

KOK = Path(__file__).parents[2]


def kaynak_kodu(*desenler: str) -> str:
    """Desenlere uyan her modül için bir başlık ve kodunun tamamı, Markdown olarak."""
    bolumler = []
    for desen in desenler:
        dosyalar = [dosya for dosya in sorted(KOK.glob(desen)) if dosya.stem != "__init__"]
        if not dosyalar:
            raise ValueError(f"{desen} desenine uyan modül yok.")
        for dosya in dosyalar:
            baslik = f"## `{dosya.relative_to(KOK).as_posix()}` {{ #{dosya.stem} }}"
            bolumler.append(f"{baslik}\n\n````python\n{dosya.read_text('utf-8')}````")
    return "\n\n".join(bolumler)
