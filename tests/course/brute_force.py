"""The game by trying every order of picks, with none of the search's code."""

from fractions import Fraction


def worth(game, name):
    return sum(game.degerler[name][good] for good in game.paylasim[name])


def equilibrium(game):
    """The end of the game if everyone plays best. A tie goes to the first good."""
    if game.bitti:
        return game
    ends = [equilibrium(game.sec(good)) for good in game.kalan]
    return max(ends, key=lambda end: worth(end, game.siradaki))


def best_value(game, player, kinds):
    if game.bitti:
        return worth(game, player)
    kind = None if game.siradaki == player else kinds[game.siradaki]
    if kind == "acgozlu":
        favourite = max(game.kalan, key=game.degerler[game.siradaki].get)
        return best_value(game.sec(favourite), player, kinds)
    if kind == "stratejik":
        return best_value(equilibrium(game).ilk(len(game.secimler) + 1), player, kinds)
    values = [best_value(game.sec(good), player, kinds) for good in game.kalan]
    return Fraction(sum(values), len(values)) if kind == "rastgele" else max(values)
