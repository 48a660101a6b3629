"""Bölüm 11 sayfalarındaki tablolar ve şekiller."""
