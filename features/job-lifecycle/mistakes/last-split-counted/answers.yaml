bigFileMaps: {{bigMaps + 1}}
mapOutputBytes: {{60 * logLines}}
