# One offer is not enough to hear from the other nodes.
loses: [locality]
