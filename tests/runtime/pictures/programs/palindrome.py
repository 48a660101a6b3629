söz = "ey edip adanada pide ye"
sol, sağ = 0, len(söz) - 1
while sol < sağ and söz[sol] == söz[sağ]:
    sol += 1
    sağ -= 1
print(sol >= sağ)
