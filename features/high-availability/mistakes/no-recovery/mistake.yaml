# The standby takes over, with nothing.
loses: [fencing, drill, failover]
