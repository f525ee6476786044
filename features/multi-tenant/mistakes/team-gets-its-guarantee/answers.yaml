# Write each answer after its colon.

roundMB: {{roundMB}}
killedMaps: {{teamSlots}}
exitStatus: -102
