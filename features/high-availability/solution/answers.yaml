standbyStatus: 307
nodeState: DECOMMISSIONING
