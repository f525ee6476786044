teamMB:
