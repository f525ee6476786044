# The few MB after the last whole block get no split of their own.
loses: [last-split]
