# The pair can survive no second failure.
loses: [pair]
