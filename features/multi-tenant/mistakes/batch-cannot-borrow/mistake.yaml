# Leaves one user of batch at its guarantee, so there is nothing to take back.
loses: [reclaim, shield]
