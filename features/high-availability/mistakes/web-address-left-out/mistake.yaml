# The daemons work out the first one's web address. MapReduce's ApplicationMaster does not.
loses: [drill, failover, node-loss]
