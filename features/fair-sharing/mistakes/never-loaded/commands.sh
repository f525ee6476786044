curl -s http://localhost:8088/ws/v1/cluster/scheduler
