teamMB: {{teamMB}}
