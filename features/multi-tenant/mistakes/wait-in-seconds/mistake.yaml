# Gives the wait in seconds, where Hadoop reads milliseconds.
loses: [reclaim, shield]
