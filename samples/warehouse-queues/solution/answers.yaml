warehouse: 20
datalake: 20
facts: 42
dimensions: 18
