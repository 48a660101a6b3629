secret = 68
low, high = 1, 100  #: There are {high - low + 1} candidates at first.

while low <= high:
    guess = (low + high) // 2  #: The middle of {low} to {high} is {guess}.
    print("Guess:", guess)
    if guess < secret:
        low = guess + 1  #: “Higher.” Candidates left: {high - low + 1}.
    elif guess > secret:
        high = guess - 1  #: “Lower.” Candidates left: {high - low + 1}.
    else:
        print("Got it!")  #: The secret number is {guess}.
        break

# Expected output:
# Guess: 50
# Guess: 75
# Guess: 62
# Guess: 68
# Got it!
