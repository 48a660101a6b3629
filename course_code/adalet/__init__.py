"""Algoritmik adalet: ölçütler, aralarındaki çatışmalar ve eşitsizliği azaltma yolları."""
