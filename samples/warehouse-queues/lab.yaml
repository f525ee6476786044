title: Queues for a data warehouse

editable:
  capacity-scheduler.xml: all
