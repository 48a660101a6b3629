site_name: Algoritmik Oyun Kuramı
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
theme:
  name: kodizi
  language: tr
markdown_extensions:
  - kodizi
plugins:
  - search
  - kodizi
