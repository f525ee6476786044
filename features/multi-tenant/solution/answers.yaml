# Write each answer after its colon.

roundMB: {{roundMB}}
killedMaps: {{killedMaps}}
exitStatus: -102
