"""The kodizi theme: Material, with the widgets' assets."""
