"""Bölüm 11'in verileri ve örnek programları."""
