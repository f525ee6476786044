# Gives one queue a percentage for its weight, and leaves the others at 1.
loses: [shares, limits]
