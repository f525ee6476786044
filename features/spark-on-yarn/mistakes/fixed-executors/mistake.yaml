# The small job gets as many executors as the large one.
loses: [small-job]
