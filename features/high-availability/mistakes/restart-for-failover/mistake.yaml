# One ResourceManager is killed and started again. The job survives, and nobody took over.
loses: [pair, redirect, drill, failover]
