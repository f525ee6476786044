# By default the reducer starts beside the last map.
loses: [slow-start]
