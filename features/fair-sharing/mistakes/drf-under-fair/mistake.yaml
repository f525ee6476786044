# Leaves root at fair, so Hadoop never makes the drf queue under it.
loses: [queues, shares, limits, policies, small-job, take-back, protected]
