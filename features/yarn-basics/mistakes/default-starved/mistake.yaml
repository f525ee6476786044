# A queue with no share takes no jobs, so work that names no queue is refused.
loses: [default-queue]
