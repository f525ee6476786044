# Write each answer after its colon.

busyShareMB:
masterLimitMB:
