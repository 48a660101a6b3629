"""Oyunun ekranı: her işlev bir masayı okur ve HTML verir."""
