# Write each answer after its colon.

# Task 1
standbyStatus:

# Task 4
nodeState:
