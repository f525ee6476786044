warehouse: 20
datalake: 20
facts: 70
dimensions: 30
