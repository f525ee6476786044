# Write each answer after its colon.

# Task 3
killedStatus: {{killedStatus}}

# Task 4
starterContainerMB: {{starterContainerMB}}
largestHeapMB: {{largestHeapMB}}
