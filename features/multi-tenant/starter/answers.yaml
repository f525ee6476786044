# Write each answer after its colon.

roundMB:
killedMaps:
exitStatus:
