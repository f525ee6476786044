loses: [queues, shares, parent-refuses, facts-job]
