# The large job takes the whole node.
loses: [budget, small-job]
