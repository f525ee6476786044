roundingGrantedMB: {{roundingGrantedMB}}
heapDerivedMB: {{heapDerivedMB}}
physicalLimitMB: {{physicalLimitMB}}
virtualLimitMB: {{virtualLimitMB}}
