# The job is recovered, and its containers are killed.
loses: [drill, failover]
