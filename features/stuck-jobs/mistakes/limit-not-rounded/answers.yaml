northExcessMB: {{northExcessMB}}
eastLimitMB: {{eastNodeMB * eastShare}}
southFreeMB: {{southFreeMB}}
