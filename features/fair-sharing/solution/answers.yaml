busyShareMB: {{busyShareMB}}
masterLimitMB: {{masterLimitMB}}
