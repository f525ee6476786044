# A queue with no children is a leaf, so no user can have a queue under it.
loses: [placement]
