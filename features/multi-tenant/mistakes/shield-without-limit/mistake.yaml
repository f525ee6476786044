# A shielded queue that may grow without limit keeps whatever it takes.
loses: [ceiling]
