# The first rule may create whatever queue a job names.
loses: [placement]
