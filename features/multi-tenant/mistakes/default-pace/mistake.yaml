# Each round asks for a fifth of what is owed, so the containers come back one warning at a time.
loses: [reclaim, shield]
