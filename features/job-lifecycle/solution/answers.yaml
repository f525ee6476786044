bigFileMaps: {{bigMaps}}
mapOutputBytes: {{60 * logLines}}
