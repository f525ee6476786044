totalMB: 1024
availableMB: 1024
finalState: KILLED
etlCapacity: 35
