roundingGrantedMB: {{roundingMapMB}}
heapDerivedMB: {{heapDerivedMB}}
physicalLimitMB: {{physicalMapMB}}
virtualLimitMB: {{virtualLimitMB}}
