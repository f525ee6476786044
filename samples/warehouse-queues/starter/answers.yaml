# Each leaf's share of the whole cluster, in percent.
warehouse:
datalake:
facts:
dimensions:
