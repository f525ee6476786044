# That is the size of the input.
loses: [counters]
