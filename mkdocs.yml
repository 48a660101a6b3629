site_name: Algoritmik Oyun Kuramı
site_description: "Bölüm 11: algoritmik adalet ve etik. Adım adım izlenen kod, alıştırmalar ve bir oyun."
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
theme:
  name: kodizi
  language: tr
markdown_extensions:
  - kodizi
plugins:
  - search
  - kodizi
extra:
  kodizi:
    id: algoritmik-oyun-kurami

nav:
  - Ana sayfa: index.md
  - "Bölüm 11: Adalet ve etik":
      - Giriş: bolum11/index.md
      - bolum11/olcutler.md
      - bolum11/uyumsuzluk.md
      - bolum11/odunlesim.md
      - bolum11/pasta.md
      - bolum11/mallar.md
      - bolum11/etik.md
      - bolum11/ozet.md
      - bolum11/oyun.md
      - bolum11/problemler.md
      - bolum11/calisma.md
      - bolum11/odev.md
      - bolum11/laboratuvar.ipynb
  - ilerleme.md
  - sozluk.md
  - kaynaklar.md
  - Kaynak kodu:
      - kod/adalet.md
      - kod/bolusum.md
      - kod/veri.md
  - Eğitmenler için:
      - manual/index.md
      - manual/hizli-baslangic.md
      - manual/odev-rehberi.md
      - kodizi manual:
          - manual/tutorial.md
          - manual/examples.md
          - manual/blocks.md
          - manual/traces.md
          - manual/gallery.md
          - manual/cells.md
          - manual/steps.md
          - manual/figures.md
          - manual/apps.md
          - manual/exercises.md
          - manual/homework.md
          - manual/saved-work.md
          - manual/writing.md
          - manual/slides.md
          - manual/print.md
          - manual/browser.md
          - manual/packages.md
          - manual/running.md
          - manual/configuration.md
          - manual/publishing.md
          - manual/zensical.md
          - manual/speed.md
          - manual/architecture.md
