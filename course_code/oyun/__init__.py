"""Adil Bölüşüm Oyunu: kurallar, dağıtımlar, rakipler ve oyun sonu çözümlemesi."""
