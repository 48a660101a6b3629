"""Ders sayfalarındaki laboratuvarlar: her biri sayfada çalışan küçük bir uygulamadır."""
