import pandas as pd

notlar = pd.DataFrame({"vize": [55, 80, 72], "final": [70, 90, 48]}, index=["Ali", "Işıl", "Can"])
notlar["ortalama"] = 0.4 * notlar["vize"] + 0.6 * notlar["final"]
for ad in notlar.index:
    notlar.loc[ad, "geçti"] = "evet" if notlar.loc[ad, "ortalama"] >= 60 else "hayır"
en_iyi = notlar["ortalama"]
