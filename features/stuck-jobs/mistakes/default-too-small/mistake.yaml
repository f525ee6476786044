# Brings default back with a share in which a job starts and never gets a map.
loses: [west, west-teams]
