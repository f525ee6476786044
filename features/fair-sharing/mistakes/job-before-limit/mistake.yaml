# The job ran while the queue had no limit. With the limit, none can start there.
loses: [small-job]
