# Write each answer after its colon.

# Task 1
bigFileMaps:

# Task 3
mapOutputBytes:
