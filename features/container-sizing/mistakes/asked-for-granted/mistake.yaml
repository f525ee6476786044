# Gives the sizes that were asked for, not those that were granted.
loses: [rounding-size, physical-limit]
