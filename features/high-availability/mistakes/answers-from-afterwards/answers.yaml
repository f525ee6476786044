standbyStatus: 200
nodeState: DECOMMISSIONED
