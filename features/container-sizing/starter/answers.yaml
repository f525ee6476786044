# Write each answer after its colon. They are about the clusters as they were handed out.

roundingGrantedMB:
heapDerivedMB:
physicalLimitMB:
virtualLimitMB:
