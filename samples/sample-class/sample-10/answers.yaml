totalMB: 1024
availableMB: 1024
finalState: FINISHED
etlCapacity: 45
