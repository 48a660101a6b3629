"""An app that draws how the search narrows as the secret number changes."""

from kodizi.kit.app import Slider, with_sliders
from kodizi.kit.controls import status
from kodizi.kit.figure import Axis, Figure


def search(secret: int) -> list[tuple[int, int, int]]:
    """The low end, the guess and the high end of each round.

    >>> search(75)
    [(1, 50, 100), (51, 75, 100)]
    """
    rounds = []
    low, high = 1, 100
    while True:
        guess = (low + high) // 2
        rounds.append((low, guess, high))
        if guess == secret:
            return rounds
        low, high = (guess + 1, high) if guess < secret else (low, guess - 1)


def draw(secret: int) -> object:
    rounds = search(secret)
    figure = Figure(
        "The candidates left and the guess in each round",
        x=Axis(0, 101, "Candidates", ticks=[1, 25, 50, 75, 100]),
        y=Axis(-7.6, -0.4, "Round", ticks={-row: str(row) for row in range(1, 8)}, grid=False),
    )
    for row, (low, guess, high) in enumerate(rounds, 1):
        figure.bar((low - 0.5, high + 0.5), (-row - 0.3, -row + 0.3), legend="Candidates left")
        figure.point(guess, -row, style="ink", legend="Guess")
    return figure, status(f"{secret} is found in round {len(rounds)}.")


app = with_sliders(draw, secret=Slider("Secret number", 1, 100, start=68))
