site_name: $name
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
theme:
  name: kodizi
  language: $language
markdown_extensions: [kodizi]
plugins: [search, kodizi]
