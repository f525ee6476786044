# Takes the share of the node for the limit, and forgets the rounding.
loses: [east-limit]
