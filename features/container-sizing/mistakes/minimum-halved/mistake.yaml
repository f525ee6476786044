# A smaller step, but one that still wastes too much.
loses: [rounding]
