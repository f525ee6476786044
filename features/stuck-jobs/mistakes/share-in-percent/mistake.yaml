# Writes 50 for a fraction, which takes the limit away.
loses: [east]
