"""Adil bölüşüm: pasta kesme protokolleri ve bölünemez mallar."""
