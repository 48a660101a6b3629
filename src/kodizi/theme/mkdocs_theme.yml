extends: material

language: tr

# Under Zensical, the look that Material has.
variant: classic

# System fonts: a site asks no other host for anything.
font: false

icon:
  logo: material/school-outline

features:
  - content.code.copy
  - navigation.footer
  - navigation.indexes
  - navigation.instant
  - navigation.instant.progress
  - navigation.top
  - search.highlight
  - toc.follow

# Each toggle names the scheme that comes next. Pages in English relabel them from
# messages/theme.json.
palette:
  - media: "(prefers-color-scheme)"
    primary: custom
    accent: custom
    toggle:
      icon: material/brightness-auto
      name: Açık temaya geç
  - media: "(prefers-color-scheme: light)"
    scheme: default
    primary: custom
    accent: custom
    toggle:
      icon: material/weather-sunny
      name: Koyu temaya geç
  - media: "(prefers-color-scheme: dark)"
    scheme: slate
    primary: custom
    accent: custom
    toggle:
      icon: material/weather-night
      name: Sistem temasına geç
