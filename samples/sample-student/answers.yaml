totalMB: 1,024
availableMB: 1024 MB
finalState: FINISHED
etlCapacity: 25%
