totalMB: 1024
availableMB: 1024
finalState: killed
etlCapacity: 33
